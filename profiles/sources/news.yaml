# The WMT news test sets of 2008 to 2020, as OPUS-MT-testsets keeps them. See docs/terms.md.
data:
  text:
    en:
      kind: url
      format: lines
      sha256: 9128b827e5e2661d2ceab0e59e44474fe0b8bf4d0aba4445c8dec4f4a4db6014
      urls:
        - https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/ces-eng/{news-test2008,newssyscomb2009,newstest2009,newstest2010,newstest2011,newstest2012,newstest2013}.eng
        - https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/{ces-eng,deu-eng}/newstest{2014,2015,2016,2017,2018}.eng
        - https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/deu-eng/newstest{2019,2020}.eng
        - https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/{eng-ces/newstest2019,eng-deu/newstest2020}.eng
    de:
      kind: url
      format: lines
      sha256: efeca624f929a89407650b441f186e9290353dbd0db98f1bec6ebc5cf3072e7d
      urls:
        - https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/ces-deu/{news-test2008,newssyscomb2009,newstest2009,newstest2010,newstest2011,newstest2012,newstest2013,newstest2019}.deu
        - https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/deu-eng/newstest{2014,2015,2016,2017,2018,2019,2020}.deu
        - https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/{deu-ces/newstest2019,eng-deu/newstest2020}.deu
    cs:
      kind: url
      format: lines
      sha256: 41e85d24904e683f9aa1ddc0a0fb8d4ef0fd59a4d116ef0fc8f0c587fa85bcc5
      urls:
        - https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/ces-deu/{news-test2008,newssyscomb2009,newstest2009,newstest2010,newstest2011,newstest2012,newstest2013,newstest2019}.ces
        - https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/ces-eng/newstest{2014,2015,2016,2017,2018}.ces
