# The `small` profile: a scaled-down replication for two cores. profiles/ holds overlays on it.
profile: small
seed: 39
languages: [en, de, cs]

compute:
  device: auto
  precision: auto

cipher:
  names: [vigenere, enigma]
  noise: 0.15
  key_length: 3
  enigma: {rotors: II IV V, reflector: B, rings: [1, 20, 11], plugboard: "", display: WXC}

evaluation:
  draws: 4
  redrawn_sentences: 1000
