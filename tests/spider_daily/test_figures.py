import pytest

from spider_daily.evaluation.figures import compare, paired_interval, score, sign_test, wilson_interval
from spider_daily.evaluation.outcomes import Outcome


def outcomes(*runs):
    return [
        Outcome(str(seed), count == 8, count, 8 - count, 100 + seed, 0, 1.0)
        for seed, count in enumerate(runs)
    ]


def test_intervals_and_tests_have_their_textbook_values():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert (sign_test(1, 7), sign_test(0, 0), sign_test(5, 5)) == (18 / 256, 1, 1)
    assert paired_interval(30, 10, 98) == pytest.approx((0.2 - 0.1208, 0.2 + 0.1208), abs=1e-4)


@pytest.mark.parametrize("deals", [40, 1000])
def test_the_interval_leaves_zero_out_just_when_the_test_says_more_than_chance(deals):
    for ahead in range(41):
        for behind in range(41 - ahead):
            low, high = paired_interval(ahead, behind, deals)
            assert (low > 0 or high < 0) == (sign_test(ahead, behind) < 0.05)


def test_only_the_deals_on_which_two_players_differ_count():
    ours, theirs = outcomes(8, 8, 8, 0, 5, 5, 5, 5, 5, 5), outcomes(8, 2, 2, 8, 4, 4, 4, 4, 4, 4)
    found = compare(ours, theirs)
    assert (found.difference, found.wins.ahead, found.wins.behind, found.wins.significant) == (
        0.1,
        2,
        1,
        False,
    )
    assert (found.progress.ahead, found.progress.behind, found.progress.significant) == (8, 1, True)
    assert (score(ours).win_rate, score(ours).runs, score(ours).moves_in_a_win) == (0.3, 5.4, 101)


def test_rank_is_the_leaderboards_order_and_moves_are_compared_only_where_both_won():
    def games(*results):
        return [Outcome("", runs == 8, runs, hidden, moves, 0, 1.0) for runs, hidden, moves in results]

    ours = games((8, 0, 100), (8, 0, 110), (8, 0, 126), (8, 0, 300), (3, 5, 90), (3, 5, 50))
    theirs = games((8, 0, 110), (8, 0, 130), (8, 0, 120), (7, 0, 90), (3, 6, 40), (3, 5, 50))
    found = compare(ours, theirs)
    assert (found.rank.ahead, found.rank.behind, found.above) == (4, 1, 4.5 / 6)
    assert found.above_interval[0] < 0.5 < found.above < found.above_interval[1]
    assert (found.moves.deals, found.moves.mean) == (3, -8)
    assert found.moves.standard_error == pytest.approx(7.572, abs=1e-3)
    assert compare(ours[:1], theirs[:1]).moves.standard_error is None
    assert compare(ours[3:], theirs[3:]).moves.mean is None
