# Both studies as published. It needs GPUs and a network: see docs/full-scale.md, which also says
# which of these addresses have never been reached. Hashes are recorded at the first download.
profile: thesis

data:
  text:
    en: {kind: url, urls: ["https://data.statmt.org/news-crawl/en/news.2012.en.shuffled.deduped.gz"]}
    de: {kind: url, urls: ["https://data.statmt.org/news-crawl/de/news.2012.de.shuffled.deduped.gz"]}
    cs: {kind: url, urls: ["https://data.statmt.org/news-crawl/cs/news.2012.cs.shuffled.deduped.gz"]}
  evaluation_text:
    en: {kind: url, urls: ["https://data.statmt.org/news-crawl/en/news.2013.en.shuffled.deduped.gz"]}
    de: {kind: url, urls: ["https://data.statmt.org/news-crawl/de/news.2013.de.shuffled.deduped.gz"]}
    cs: {kind: url, urls: ["https://data.statmt.org/news-crawl/cs/news.2013.cs.shuffled.deduped.gz"]}
  parsers:
    cs:
      kind: url
      urls:
        - https://lindat.mff.cuni.cz/repository/server/api/core/bitstreams/handle/11234/1-3131/czech-pdt-ud-2.5-191206.udpipe
  treebanks:
    en:
      kind: url
      urls:
        - https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/r2.14/en_ewt-ud-train.conllu
        - https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/r2.14/en_ewt-ud-dev.conllu
        - https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/r2.14/en_ewt-ud-test.conllu
    de:
      kind: url
      urls:
        - https://raw.githubusercontent.com/UniversalDependencies/UD_German-GSD/r2.14/de_gsd-ud-train.conllu
        - https://raw.githubusercontent.com/UniversalDependencies/UD_German-GSD/r2.14/de_gsd-ud-dev.conllu
        - https://raw.githubusercontent.com/UniversalDependencies/UD_German-GSD/r2.14/de_gsd-ud-test.conllu
    cs:
      kind: url
      urls:
        - https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-CAC/r2.14/cs_cac-ud-train.conllu
        - https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-CAC/r2.14/cs_cac-ud-dev.conllu
        - https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-CAC/r2.14/cs_cac-ud-test.conllu
    pl:
      kind: url
      urls:
        - https://raw.githubusercontent.com/UniversalDependencies/UD_Polish-PDB/r2.14/pl_pdb-ud-train.conllu
        - https://raw.githubusercontent.com/UniversalDependencies/UD_Polish-PDB/r2.14/pl_pdb-ud-dev.conllu
        - https://raw.githubusercontent.com/UniversalDependencies/UD_Polish-PDB/r2.14/pl_pdb-ud-test.conllu
    ur:
      kind: url
      urls:
        - https://raw.githubusercontent.com/UniversalDependencies/UD_Urdu-UDTB/r2.14/ur_udtb-ud-train.conllu
        - https://raw.githubusercontent.com/UniversalDependencies/UD_Urdu-UDTB/r2.14/ur_udtb-ud-dev.conllu
        - https://raw.githubusercontent.com/UniversalDependencies/UD_Urdu-UDTB/r2.14/ur_udtb-ud-test.conllu
  word_vectors:
    en: {kind: url, urls: ["https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.en.300.bin.gz"]}
    de: {kind: url, urls: ["https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.de.300.bin.gz"]}
    cs: {kind: url, urls: ["https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.cs.300.bin.gz"]}
    pl: {kind: url, urls: ["https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.pl.300.bin.gz"]}
    ur: {kind: url, urls: ["https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.ur.300.bin.gz"]}

prepare: {sample: 500000, evaluation: 100000, dev: 10000, train: 80000}

annotate:
  nametag:
    cs:
      url: https://lindat.mff.cuni.cz/services/nametag/api/recognize
      model: czech-cnec2.0-200831

model: {kind: pretrained, name: google/byt5-small, revision: 68377bdc18a2ffec8a0533fef03b1c513a4dd49d}

train:
  examples: {kind: epochs, epochs: 40}
  batch: 768
  decoder_batch: null
  optimiser: {kind: adamw, rate: 0.002}
  warmup: 0.2
  decay: 0.8
  auxiliary_weight: 0
  guessed_prefix: false
  checkpoints: [0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1]
  by_cipher: null

launch: {save_seconds: 900}
evaluation: {redrawn_sentences: 10000}
analyse: {resamples: 400, folds_between: null}

trees: {tagger: stanza}
tasks:
  names: [en-NOUN-Number, en-VERB-Tense, de-NOUN-Case, de-NOUN-Gender, de-NOUN-Number, de-VERB-Number,
          de-VERB-Tense, cs-ADJ-Gender, cs-NOUN-Case, cs-NOUN-Gender, cs-VERB-Number, cs-VERB-Tense,
          pl-ADJ-Case, pl-NOUN-Gender, pl-NOUN-Number, pl-VERB-Gender, pl-VERB-Number, ur-NOUN-Case,
          ur-NOUN-Number, ur-PROPN-Case]
  train: 2000
  dev: 200
  test: 200
  folds: null
  agreement: 500
  most_words: 40
  rare_below: 400
probe:
  conditions: all
  lstm_seeds: null
  randomised: [mbert, xlmr]
  nine_players:
    encoders: [mbert, xlmr]
    tasks: [en-VERB-Tense, de-NOUN-Case, cs-NOUN-Gender, pl-VERB-Gender, ur-NOUN-Number]
