"""The findings of Provazník (2024), with their published values."""

from collections.abc import Callable
from typing import Any

from stages.records.analysis import TREES, Analysis

from . import cipher_criteria as criteria
from .cipher_criteria import BOTH
from .verdict import Claim, Finding, published, signed

THESIS = published("cipher")
EPOCHS = 40


def _by_language(show: Callable[[str], str]) -> str:
    return "; ".join(f"{language} {show(language)}" for language in ("en", "de", "cs"))


def published_best(cipher: str, language: str) -> float:
    """The thesis's best R² at its last checkpoint."""
    return max(r2 for _, r2 in THESIS["regression"][cipher][language][EPOCHS])


def published_last(cipher: str, language: str) -> tuple[float | None, float | None]:
    """The thesis's last CER and best R², where it has that cipher and language."""
    known = language in THESIS["regression"].get(cipher, {})
    cer = THESIS["last_cer"].get(cipher, {}).get(language)
    return cer, published_best(cipher, language) if known else None


def _trees_lead(scores: list[list[float]]) -> bool:
    """A tie at the published three digits is no lead."""
    r2 = {name: score for name, (_, score) in zip(THESIS["predictors"], scores, strict=True)}
    return max(r2.pop(name) for name in TREES) > max(r2.values())


def _tree_wins(language: str) -> str:
    tables = THESIS["regression"].values()
    wins = [_trees_lead(scores) for table in tables for scores in table[language].values()]
    return f"{sum(wins)} of {len(wins)}"


_FIRST, _LAST = THESIS["first_cer"]["vigenere"], THESIS["last_cer"]


def _claim(function: Callable[[Analysis], Finding], id: str, **fields: Any) -> Claim[Analysis]:
    fields.setdefault("scale", id)
    return Claim(id, "cipher", function, **fields)


CLAIMS = [
    _claim(
        criteria.vigenere_cer_drop,
        "vigenere-cer-drop",
        exhibit="fig-training",
        statement="The error on Vigenère falls abruptly during training.",
        source="Provazník, section 4.1 and Figure 4.1a",
        published=_by_language(lambda name: f"{_FIRST[name]} → {_LAST['vigenere'][name]}"),
        criterion="Mean CER starts above 0.6 and ends below a third of its start; two adjacent "
        "intervals carry at least 70% of the fall.",
        headline=True,
    ),
    _claim(
        criteria.enigma_length_dependence,
        "enigma-length-dependence",
        exhibit="fig-correlations-{language}",
        scale="first length r",
        statement="Early errors on Enigma depend on the sentence's length, and late ones do not.",
        source="Provazník, sections 4.2 and 4.4",
        published=_by_language(
            lambda name: " → ".join(
                signed(THESIS[f"{end}_length_r"][name]) for end in ("first", "last")
            )
        ),
        criterion="At the first checkpoint length has the largest |r| and the largest mean |SHAP|, "
        "with r ≤ −0.4 and significant; at the last, |r| < 0.3.",
        headline=True,
    ),
    _claim(
        criteria.low_r2,
        "low-r2",
        exhibit="tab-last",
        scale="R2",
        statement="The twelve properties predict little of a trained model's error.",
        source="Provazník, section 4.3 and Tables A.1–A.3",
        published=_by_language(
            lambda name: " / ".join(signed(published_best(cipher, name), 3) for cipher in BOTH)
        ),
        criterion="At the last checkpoint of both ciphers (Vigenère / Enigma) the best held-out R² "
        "is below 0.2, while each predictor recovers a planted signal with R² above 0.5.",
        headline=True,
    ),
    _claim(
        criteria.vigenere_final_cer,
        "vigenere-final-cer",
        exhibit="fig-training",
        scale="last CER",
        statement="Vigenère is learned well.",
        source="Provazník, Figure 4.1a",
        published=_by_language(lambda name: signed(_LAST["vigenere"][name])),
        criterion="The last CER is at most 0.11.",
    ),
    _claim(
        criteria.enigma_not_learned,
        "enigma-not-learned",
        exhibit="fig-training",
        scale="last CER",
        statement="Enigma is not learned.",
        source="Provazník, Figure 4.1b",
        published=_by_language(lambda name: signed(_LAST["enigma"][name])),
        criterion="The last CER is above 0.5.",
    ),
    _claim(
        criteria.czech_learns_later,
        "czech-learns-later",
        exhibit="fig-training",
        statement="Vigenère is learned later in Czech than in English and German.",
        source="Provazník, section 4.1",
        published=_by_language(
            lambda name: f"by {THESIS['drop_epoch'][name] / EPOCHS:.0%} of training"
        ),
        criterion="Czech passes half of its fall in CER at a later checkpoint than both others. "
        "A difference of one checkpoint counts only if each of three or more seeds has it.",
    ),
    _claim(
        criteria.correlations_small,
        "correlations-small",
        exhibit="fig-matrix-{language}",
        statement="A trained model's error correlates weakly with every property.",
        source="Provazník, sections 4.2 and 4.5",
        published="under 0.3",
        criterion="Every |r| at the last checkpoint is below 0.3.",
    ),
    _claim(
        criteria.correlations_significant,
        "correlations-significant",
        exhibit="fig-correlations-{language}",
        statement="Most correlations differ from zero.",
        source="Provazník, section 4.2",
        published="over half",
        criterion="Most correlations are significant after Bonferroni's correction, by the "
        "thesis's test and by a robust one; inconclusive where the sample cannot detect "
        "|r| = 0.05.",
    ),
    _claim(
        criteria.english_gpt2_correlation,
        "english-gpt2-correlation",
        exhibit="fig-matrix-{language}",
        statement="On Vigenère, only the English error keeps a correlation with GPT-2's measures.",
        source="Provazník, section 4.2",
        published="kept in en; lost in de and cs",
        criterion="At the last checkpoint the larger |r| of GPT-2's two properties is greater in "
        "English than in German and in Czech, and in English one of them is significant.",
    ),
    _claim(
        criteria.shap_near_zero,
        "shap-near-zero",
        exhibit="fig-shap",
        statement="No property contributes much to the prediction of a trained model's error.",
        source="Provazník, section 4.4",
        published="close to 0",
        criterion="At the last checkpoint no mean |SHAP| exceeds 0.02 CER; inconclusive unless "
        "XGBoost beats the mean and SHAP recovers a planted signal.",
    ),
    _claim(
        criteria.trees_predict_best,
        "trees-predict-best",
        exhibit="tab-regression-{cipher}-{language}",
        statement="Tree models predict the error best.",
        source="Provazník, section 4.3",
        published=f"most, by its text; in its tables {_by_language(_tree_wins)}",
        criterion="XGBoost or the forest has the best R² at most checkpoints. A checkpoint at "
        "which neither beats the mean counts for neither side.",
    ),
    _claim(
        criteria.noise_explains_most,
        "noise-explains-most",
        exhibit="tab-ceiling",
        scale="ceiling",
        statement="Most of the variance in error comes from the noise, not from the sentence.",
        source="Provazník, section 4.5",
        published="supposed, not measured",
        criterion="Draws of noise and key account for over half of the variance of the last CER "
        "(Vigenère / Enigma).",
    ),
]
