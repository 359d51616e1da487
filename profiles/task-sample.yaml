# `all-tasks` on a random sample of its languages. See docs/references.md.
profile: task-sample
include: [sources/news.yaml]
study: probing
languages: [en] # the stage `prepare` needs one, though nothing here reads its text
tasks: {names: []}
data:
  ready_tasks:
    acs:
      kind: url
      sha256: 331f3b941246cac5b7fa7c30b24d0cb773b556afd467f647d4b0eed51048b334
      urls: # the first 28 of the 42 sorted names, after Python's random.Random(39).shuffle
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{case_adj,case_noun,gender_adj,gender_verb}/Arabic/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/case_noun/Armenian/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{case_noun,case_propn,number_noun}/Basque/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{case_noun,gender_adj,gender_noun,number_adj,number_noun,number_verb}/Belarusian/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{gender_adj,gender_noun,number_adj,number_verb,tense_verb}/Bulgarian/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{gender_adj,gender_noun,number_adj,number_noun,number_verb,tense_verb}/Catalan/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{case_adj,case_noun,gender_adj,gender_noun,number_adj,number_noun,number_verb,tense_verb}/Croatian/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{case_adj,case_propn,gender_adj,gender_noun,gender_propn,gender_verb,number_adj,number_noun,number_propn,number_verb}/Czech/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{gender_noun,number_noun,tense_verb}/Danish/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{gender_adj,gender_noun,gender_verb,number_adj,number_noun,number_verb,tense_verb}/French/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{case_noun,gender_noun,number_noun,number_verb}/Greek/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{gender_noun,gender_verb,number_noun,number_verb}/Hebrew/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{case_adj,case_noun,case_propn,gender_noun,gender_propn,number_noun}/Hindi/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{case_noun,number_adj,number_noun,number_verb,tense_verb}/Hungarian/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{case_adj,case_noun,case_propn,gender_adj,gender_noun,gender_propn,gender_verb,number_adj,number_noun,number_propn,number_verb,tense_verb}/Icelandic/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{gender_adj,gender_noun,gender_verb,number_adj,number_noun,number_verb,tense_verb}/Italian/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{gender_noun,number_adj,number_noun,tense_verb}/Norwegian_Bokmal/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{gender_noun,number_adj,number_noun,tense_verb}/Norwegian_Nynorsk/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/number_noun/Persian/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{gender_adj,gender_noun,gender_propn,number_adj,number_noun,number_verb}/Portuguese/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{gender_adj,gender_noun,number_adj,number_noun,number_verb,tense_verb}/Romanian/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{case_adj,case_noun,case_propn,case_verb,gender_adj,gender_noun,gender_propn,gender_verb,number_adj,number_noun,number_propn,number_verb,tense_verb}/Russian/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{case_noun,gender_adj,gender_noun,gender_verb,number_adj,number_noun,number_verb,tense_verb}/Slovak/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{case_adj,case_noun,gender_adj,gender_noun,number_adj}/Slovenian/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{gender_adj,gender_noun,number_adj,number_noun,number_verb,tense_verb}/Spanish/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{case_noun,gender_noun,number_adj,number_noun,tense_verb}/Swedish/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{case_noun,case_propn,number_noun,number_verb}/Turkish/{train,dev,test}.tsv
        - https://raw.githubusercontent.com/juditacs/morphology-probes/12fc28e0bd161bb97204a691823cef8ad1ffb1e5/data/{case_noun,case_propn,gender_noun,number_noun}/Urdu/{train,dev,test}.tsv
