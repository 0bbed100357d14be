import numpy as np

from paradigms.filler.ranking import Defaults, Pool, Ranking

DEFAULTS = Defaults((0.0,), (0.0, 0.0, 0.0))


def pairs_of_candidates(count, seed):
    """The one with more merit tends to be right; where the ground is 1, half the time neither is."""
    random = np.random.default_rng(seed)
    merits = random.normal(0, 2, (count, 2))
    first = random.random(count) < 1 / (1 + np.exp(merits[:, 1] - merits[:, 0]))
    risky = random.random(count) < 0.3
    answered = ~risky | (random.random(count) < 0.5)
    right = (np.column_stack((first, ~first)) & answered[:, None]).ravel()
    owners, grounds = np.arange(count).repeat(2), risky.repeat(2)[:, None].astype(float)
    return Pool(owners, [""] * 2 * count, [[]] * 2 * count, merits.reshape(-1, 1), grounds), right


def test_confidence_fitted_on_some_forms_holds_on_others():
    ranking = Ranking.fit(*pairs_of_candidates(10_000, 0), 10_000, DEFAULTS)
    assert 0.85 < ranking.merits[0] < 1.15
    assert ranking.figures(*pairs_of_candidates(5000, 1), asked=5000)["calibration_error"] < 3


def test_the_same_forms_from_fewer_lexemes_give_less_confidence():
    pool, right = pairs_of_candidates(300, 0)
    few, many = (Ranking.fit(pool, right, lexemes, DEFAULTS).rank(pool)[1] for lexemes in (10, 300))
    assert (few < many).all()


def test_cells_that_got_no_candidate_count_as_wrong():
    pool, right = pairs_of_candidates(100, 0)
    ranking = Ranking.fit(pool, right, 100, DEFAULTS)
    assert ranking.figures(pool, right, 200)["accuracy"] == ranking.figures(pool, right, 100)["accuracy"] / 2
