# The whole probing study on gold trees in five languages. docs/references.md derives its size.
profile: gold-trees
include: [sources/news.yaml, sources/treebanks.yaml]
study: probing

tasks:
  names: [en-NOUN-Number, en-VERB-Tense, de-NOUN-Case, de-NOUN-Gender, de-VERB-Number,
          cs-NOUN-Gender, cs-VERB-Number, cs-VERB-Tense, pl-ADJ-Case, pl-VERB-Gender,
          ur-NOUN-Case, ur-NOUN-Gender]
  train: 255
  dev: 85
  test: 85
  agreement: 300
  most_words: 25
  rare_below: 110

probe:
  classifier: {seeds: 2}
  conditions: all
  perturb_random: true
  nine_players: {encoders: [xlmr], tasks: [de-NOUN-Case], per_fold: 32}
