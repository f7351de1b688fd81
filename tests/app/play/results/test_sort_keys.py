from itertools import product

from app.play.results.sort_keys import leaderboard_tally, sort_key_of
from spider_daily.rules.history import MAX_ACTIONS

LONGEST_GAME = 12 * 24 * 3600 * 1000


def test_keys_order_results_as_a_leaderboard_does_also_at_the_extremes():
    results = list(product(range(9), (0, 1, 43, 44), (0, 1, MAX_ACTIONS), (0, 1, LONGEST_GAME)))
    assert len({sort_key_of(*result) for result in results}) == len(results)
    assert sorted(results, key=lambda result: sort_key_of(*result)) == sorted(
        results, key=lambda result: (-result[0], *result[1:])
    )


def test_keys_and_their_tallies_are_as_earlier_releases_stored_them():
    assert sort_key_of(runs=3, hidden=7, moves=250, elapsed_ms=123_456) == 5_752_913_272_103_488
    assert leaderboard_tally("c", "human", without_undo=True) == ("c/human/no-undo", (44, 30, 20, 10))
