# Figures from Hamerlik (2024), Indirect Probing Experiments, and the notebooks behind it.

# Mean accuracy over languages; the notebooks do not say of which model.
perturbed: {none: 91.43, RAND1: 91.37, DEP1: 90.75, DEPR: 90.51, R2: 89.97, L2: 89.49, B2: 87.22}
# Points lost beyond TARG, from the slides. The subject's is for verbs; the others are approximate.
agreement: {nsubj: 15, amod: 6, det: 5, "nmod, gender": 5, "nmod, tense": 6}

# From Ács et al. (2023) at second hand, not checked against the paper. They are means over its tasks.
tasks: 247
accuracy: {mbert: 90.4, xlmr: 91.8, tagger: 91.4, chLSTM: 85.0, fastText: 83.3}
shapley: {left: 27.0, target: 54.4, right: 18.6}
