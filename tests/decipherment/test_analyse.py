import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import mean_absolute_error, r2_score

from stages.decipherment.analyse import controls
from stages.decipherment.analyse.cells import Analyst
from stages.decipherment.analyse.correlations import correlation, detectable, robust_p
from stages.decipherment.analyse.correlations import tested as with_tests
from stages.decipherment.analyse.predictors import predict, scores
from stages.decipherment.decipherments import length_controls
from stages.params.analyse import Analyse
from stages.records.analysis import CellId, Correlation
from stages.records.storage import as_json
from stages.stats.bootstrap import weights
from stages.stats.error_rates import cer
from tests.support.texts import random_texts

SETTINGS = Analyse(0.01, 300, 1000, 3, 20, 1000)


def data(size, seed=0):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(size, 4)), rng.normal(size=size)


def test_r_its_interval_and_its_test_are_scipys():
    x, noise = data(500)
    tests, expected = [], []
    for strength in np.linspace(0, 0.4, 30):
        y = strength * x[:, 0] + noise
        tests.append(correlation(x[:, 0], y, weights(500, 1000, 0)))
        expected.append(stats.pearsonr(x[:, 0], y))
    rejected = [
        r.thesis_test for r in with_tests([Correlation(**vars(r)) for r in tests], 500, 0.01)
    ]
    for ours, theirs, sure in zip(tests, expected, rejected, strict=True):
        assert ours.value == pytest.approx(theirs.statistic, rel=1e-5)
        assert (ours.low, ours.high) == pytest.approx(theirs.confidence_interval(), abs=0.02)
        assert sure == (theirs.pvalue < 0.01 / 30) == (abs(ours.value) > detectable(500, 0.01, 30))
    assert 5 < sum(rejected) < 25


def family(x, y):
    """The robust test is slow, so it is made only where the thesis's test rejects."""
    rs = np.corrcoef(y, x.T)[0, 1:]
    least = detectable(len(y), 0.01, len(rs))
    found = [
        Correlation(r, r, r, robust_p=robust_p(own, y) if abs(r) > least else None)
        for r, own in zip(rs, x.T, strict=True)
    ]
    return with_tests(found, len(y), 0.01)


def test_heavy_tails_with_no_dependence_fool_the_thesis_test_and_not_both():
    rng = np.random.default_rng(0)
    families = [family(rng.lognormal(0, 1.2, (500, 12)), rng.pareto(2, 500)) for _ in range(400)]
    assert np.mean([any(r.thesis_test for r in own) for own in families]) > 0.1
    assert np.mean([any(r.significant for r in own) for own in families]) <= 0.01
    x = rng.lognormal(0, 0.5, (500, 12))
    assert [r.significant for r in family(x, x[:, 0] + rng.pareto(4, 500))] == [True] + [False] * 11


def test_a_correlation_whose_interval_holds_zero_is_not_significant():
    (found,) = with_tests([Correlation(0.3, -0.01, 0.5, robust_p=1e-9)], 1000, 0.01)
    assert found.thesis_test and not found.significant


@pytest.mark.parametrize(("size", "held_out"), [(300, 300), (2000, 200)])
def test_scores_are_scikit_learns_and_shap_values_sum_to_the_prediction(size, held_out):
    x, noise = data(size)
    y = controls.plant(noise, x[:, 0], x[:, 1])
    found = predict(x, y, SETTINGS, 0, explain=True)
    assert len(set(found.rows)) == held_out
    # What is left of each prediction is its model's base value, and each fold has one model.
    bases = found.by_predictor["XGBoost"] - found.shap.sum(1)
    for fold in np.array_split(bases, 3 if size == held_out else 1):
        assert fold == pytest.approx(fold[0], abs=1e-4)
    assert np.abs(found.shap).mean(0)[:2].min() > 3 * np.abs(found.shap).mean(0)[2:].max()
    for name, score in scores(y, found, 100, 0).items():
        assert score.r2.value == pytest.approx(
            r2_score(y[found.rows], found.by_predictor[name]), abs=1e-5
        )
        assert score.mae.value == pytest.approx(
            mean_absolute_error(y[found.rows], found.by_predictor[name]), abs=1e-5
        )
        assert (0.6 < score.r2.value < 0.88) == (name != "Mean")


def test_pure_noise_is_not_predicted():
    x, y = data(300)
    assert (
        max(score.r2.value for score in scores(y, predict(x, y, SETTINGS, 0), 10, 0).values())
        < 0.03
    )


@pytest.mark.parametrize("share", [0, 0.1, 0.5, 0.9])
def test_the_ceiling_recovers_a_known_split_and_its_interval_covers_it(share):
    rng, found = np.random.default_rng(0), []
    for _ in range(200):
        draws = share**0.5 * rng.normal(size=(400, 1)) + (1 - share) ** 0.5 * rng.normal(
            size=(400, 3)
        )
        found.append(controls.ceiling(draws, weights(400, 300, 0)))
    assert np.mean([each.value for each in found]) == pytest.approx(share, abs=0.01)
    assert 0.9 <= np.mean([each.low <= share <= each.high for each in found]) < 0.99


def test_a_model_that_never_stops_shows_the_length_artefact():
    texts = [text for text in random_texts(900, longest=200) if len(text) > 140]
    endless = [(text * 200)[:199] + "a" for text in random_texts(len(texts), 5, longest=200)]
    errors = pd.DataFrame(length_controls(texts, range(len(texts)), endless, 200))
    errors = errors.assign(length=list(map(len, texts)), output_length=200, cer=cer(texts, endless))
    found = controls.length_artefact(errors, weights(len(texts), 50, 0))
    assert found.output_length.value == 200
    assert found.unrelated_text.value < -0.85 and found.given_output_length.value < -0.85
    assert abs(found.cut_to_reference.value) < 0.3


@pytest.mark.parametrize("varies", [True, False])
def test_constants_give_undefined_and_never_nan(varies):
    x, noise = data(60)
    table = pd.DataFrame({"length": x[:, 0], "space_share": x[:, 1], "flat": 0.1})
    table.loc[3, "length"] = np.nan
    errors = pd.DataFrame({"draw": np.repeat([0, 1], 60), "sentence": [*range(60)] * 2, "noise": 3})
    errors["cer"] = [*noise, *x[:, 2]] if varies else 0.1
    id = CellId("transformer", "enigma", "en", 0, 1, 1)
    cell, _ = Analyst(id, table, errors, SETTINGS, 0, last=True).analyse()
    assert "NaN" not in as_json(cell) and cell.correlations["flat"].value is None
    for estimate in (cell.correlations["length"], cell.predictors["Ridge"].r2, cell.ceiling.share):
        assert (estimate.value is not None) == varies
