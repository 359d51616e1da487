# The cipher study on news, by small's recipe: three seeds, the Enigma ablation, Enigma trained on
# guesses, and a long Vigenère run. docs/references.md describes it.
profile: news
include: [sources/news.yaml]
study: cipher
train: {repeat_seeds: [40, 41]}
tasks: {names: []}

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
  guesses:
    ciphers: [enigma]
    languages: [en, de, cs]
    seeds: [39]
    train: {guessed_prefix: true}
    analysed: true
  long:
    ciphers: [vigenere]
    languages: [en]
    seeds: [39]
    model: {encoder_layers: 5, d_ff: 384}
    train:
      examples: {steps: 7500}
      batch: 16
      decoder_batch: null
      optimiser: {rate: 0.014, weight_decay: 0.08, momentum: 0.95}
      warmup: 0.01
    analysed: true
