# Past the two studies: three seeds, the Enigma ablation, a long Vigenère run, both encoders and the
# nine-player game. It takes any text; `--corpus` and `--treebank` give it better than Debian's.
profile: extended
train:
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
probe:
  encoders:
    xlmr: {name: FacebookAI/xlm-roberta-base, revision: e73636d4f797dec63c3081bb6ed5c7b0bb3f2089}
  nine_players: {encoders: [xlmr], tasks: [de-NOUN-Case]}
