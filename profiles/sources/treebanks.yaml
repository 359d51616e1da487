# The dev and test files of six treebanks of Universal Dependencies. See docs/terms.md.
data:
  treebanks:
    en:
      kind: url
      sha256: 6cb68c4445027542699941240e365bf98ff9fd1b2ca3d1261a35a66008beb089
      urls:
        - https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/en_ewt-ud-{dev,test}.conllu
    de:
      kind: url
      sha256: 48650744fcab372d8fa9a625391a3c4d04f6737e24735d8366048bef7518852a
      urls:
        - https://raw.githubusercontent.com/UniversalDependencies/UD_German-GSD/297fcf350481058d0737a27f0f8fd03b2eadd67a/de_gsd-ud-{dev,test}.conllu
    cs:
      kind: url
      sha256: 0eea6cf95202a1a7907e553f8e6cf8f23f194a1813107d4c6328790c515de8de
      urls:
        - https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-CAC/a89ca01ff717f05692bbf5e70e8e781b5990cc53/cs_cac-ud-{dev,test}.conllu
        - https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-PUD/f68c66ccd8ab08fa343783a806fed446b905c07e/cs_pud-ud-test.conllu
    pl:
      kind: url
      sha256: e16855cb7badd83f9c35daf61b31c843d85e1836d594128706c34a15c6e4d9dd
      urls:
        - https://raw.githubusercontent.com/UniversalDependencies/UD_Polish-PDB/27235e131faed50feb291faed1ff2fa5389a06be/pl_pdb-ud-{dev,test}.conllu
    ur:
      kind: url
      sha256: 7b9daf7acdf18bccb2d5d6929cf5f7a55e1dd8167e8fb4788f2b282f6753c8e2
      urls:
        - https://raw.githubusercontent.com/UniversalDependencies/UD_Urdu-UDTB/ed8da673c32352fb78036808349a9546e21fc78a/ur_udtb-ud-{dev,test}.conllu
