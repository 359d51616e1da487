provaznik: >-
  Jan Provazník. *Textual Ciphers as a Tool for Better Understanding the Transformers.* Bachelor
  thesis, Charles University, Prague, 2024.
hamerlik: >-
  Endre Hamerlik. *Indirect Probing Experiments.* Slides, HLT Seminar, HUN-REN SZTAKI, 2024.
acs: >-
  J. Ács, E. Hamerlik, R. Schwartz, N. A. Smith and A. Kornai. Morphosyntactic probing of
  multilingual BERT models. *Natural Language Engineering*, 2023. doi:10.1017/S1351324923000190.
  Known here through Hamerlik's slides and the authors' code.
