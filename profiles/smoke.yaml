# A sliver of everything, in under two minutes. It tests the wiring and judges no claim.
profile: smoke
prepare: {sample: 8000, evaluation: 24, dev: 8}
model: {d_model: 32, d_ff: 64, heads: 2, d_head: 16, encoder_layers: 1}
train:
  examples: {steps: 40, shortest: 40, longest: 64}
  by_cipher: {enigma: {examples: {steps: 40}}}
  checkpoints: [0.25, 0.5, 1]
evaluation: {draws: 2, redrawn_sentences: 24}
classical: {order: 3, beam: 4}
inspect: {orders: [2, 3], beam: 4, key_sentences: 8}
analyse: {resamples: 50, folds: 2, folds_between: null, trees: 5}
trees: {sentences: 200}
tasks: {names: [de-NOUN-Number], train: 12, dev: 6, test: 12, folds: 3, agreement: 6, most_words: 15,
        rare_below: 10, vector_epochs: 1}
probe:
  encoders: {xlmr: null}
  layer: 1
  classifier: {most_epochs: 3, seeds: 2}
contrasts: {resamples: 50, fewest_examples: 2}
claims: {judge: false}
