from itertools import product
from math import isfinite
from statistics import fmean

import pytest

from spider_engine.luck.evidence import peak_evidence


@pytest.mark.parametrize(
    ("lucks", "peak"),
    [
        ([], 0),
        ([10], 10 / 2),
        ([10, 3], 10 * 3 / 2 + 3 / 6),
        ([0, 0, 24], 24 / 12),
        ([2, 3, 5], 2 * 3 * 5 / 2 + 3 * 5 / 6 + 5 / 12),
    ],
)
def test_evidence_is_the_weighted_sum_of_the_products_begun_at_each_game(lucks, peak):
    assert peak_evidence(lucks) == pytest.approx(peak)


def test_later_honest_games_do_not_lower_the_peak():
    assert peak_evidence([1e5, 1e-4, 1e-4]) == 1e5 / 2


def test_a_long_run_of_luck_stays_a_number():
    assert isfinite(peak_evidence([1e10] * 100))


def test_evidence_reaches_n_for_at_most_one_honest_player_in_n():
    # Each game pays 4 once in five, and else a quarter: a mean of 1.
    careers = list(product([4, 0.25, 0.25, 0.25, 0.25], repeat=6))
    for level in (2, 10, 100):
        assert 0 < fmean(peak_evidence(career) >= level for career in careers) <= 1 / level


def test_a_long_honest_past_does_not_bury_a_run_of_luck():
    assert peak_evidence([1e-4] * 300 + [1e5] * 2) > 10_000
