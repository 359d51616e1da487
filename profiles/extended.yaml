# Past the two studies: three seeds, the Enigma ablation, a long Vigenère run, every perturbation of
# both encoders, and the nine-player game. `--corpus` and `--treebank` give it better text.
profile: extended
train:
  examples: {steps: 2400}
  decoder_batch: null
  by_cipher:
    enigma: {examples: {steps: 800}}
  repeat_seeds: [40, 41]

experiments:
  # With the main Enigma runs, which have both aids, these cross positions with the auxiliary loss.
  no_positions:
    ciphers: [enigma]
    languages: [en]
    seeds: [39, 40, 41]
    model: {absolute_positions: false}
    train: {checkpoints: [1]}
  no_auxiliary:
    ciphers: [enigma]
    languages: [en]
    seeds: [39, 40, 41]
    train: {checkpoints: [1], auxiliary_weight: 0}
  neither:
    ciphers: [enigma]
    languages: [en]
    seeds: [39, 40, 41]
    model: {absolute_positions: false}
    train: {checkpoints: [1], auxiliary_weight: 0}
  long:
    ciphers: [vigenere]
    languages: [en]
    seeds: [39]
    model: {encoder_layers: 5, d_ff: 384}
    train:
      examples: {steps: 7500}
      batch: 16
      optimiser: {rate: 0.014, weight_decay: 0.08}
      warmup: 0.01
      checkpoints: [0.25, 0.5, 1]

tasks:
  names: [en-VERB-Tense, de-NOUN-Case, cs-NOUN-Gender, cs-VERB-Number]
  train: 400
  dev: 100
  test: 200
  folds: null
  agreement: 200
  most_words: 40
probe:
  conditions: all
  lstm_seeds: null
  nine_players: {encoders: [xlmr], tasks: [de-NOUN-Case]}
