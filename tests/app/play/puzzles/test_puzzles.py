import random
from datetime import date, timedelta
from statistics import NormalDist, fmean

import pytest

from app.play.puzzles import daily, ratings
from app.play.puzzles.daily import puzzle_of
from spider_daily.puzzles import shipped
from spider_engine.expert.coaching.principles import PRINCIPLES
from tests.support.puzzles import attempt, solution_of, solve
from tests.support.visitors import Visitor, side_by_side


def a_puzzle(player, moves=3):
    """One that is neither today's daily nor tomorrow's."""
    dailies = [daily.puzzle_of(player.server.today + timedelta(days)) for days in (0, 1)]
    puzzle = next(each for each in shipped().values() if each.moves == moves and each not in dailies)
    return player.get(f"/puzzles/{puzzle.id}")


@pytest.mark.any_database
def test_a_puzzle_has_the_contracts_shape_and_no_solution_unless_asked(nobody):
    puzzle = nobody.get("/puzzles/daily")
    assert {"id", "variant", "suits", "columns", "goal", "themes", "rating"} <= puzzle.keys()
    assert (len(puzzle["columns"]), puzzle["steps"]) == (10, None)
    steps = nobody.get(f"/puzzles/{puzzle['id']}", solution=True)["steps"]
    assert [step["action"] for step in steps] == solution_of(puzzle)
    assert nobody.code("GET", "/puzzles/nothing") == "not_found"


@pytest.mark.any_database
def test_the_daily_puzzle_is_the_same_for_all_and_none_is_shown_early(site, me, nobody):
    today = me.get("/puzzles/daily")
    assert nobody.get("/puzzles/daily", date=site.today) == today
    day = site.today
    assert me.code("GET", "/puzzles/daily", params={"date": day + timedelta(1)}) == "not_found"
    site.next_day()
    assert me.get("/puzzles/daily")["id"] != today["id"] == me.get("/puzzles/daily", date=day)["id"]


def test_dailies_grow_harder_through_each_week_and_do_not_repeat_for_years():
    days = [puzzle_of(date(2027, 1, 4) + timedelta(number)) for number in range(7 * 200)]
    assert len({each.id for each in days}) == len(days)
    for monday in range(0, len(days), 7):
        week = [each.first_rating for each in days[monday : monday + 7]]
        assert week == sorted(week)


def test_only_the_first_try_is_rated_and_a_resent_one_counts_once(me):
    puzzle = a_puzzle(me)
    answers = side_by_side(lambda: attempt(me, puzzle, []), 4)
    missed = answers[0]
    assert answers == [missed] * 4
    assert (missed["solved"], missed["solution"]) == (False, solution_of(puzzle))
    assert missed["rating"] == ratings.NEWCOMER.rating + missed["rating_change"] < ratings.NEWCOMER.rating
    harder = me.get(f"/puzzles/{puzzle['id']}")["rating"]
    assert harder > puzzle["rating"]
    assert solve(me, puzzle) == missed | {"solved": True}
    assert me.get(f"/puzzles/{puzzle['id']}")["rating"] == harder
    assert [(row["first_try_solved"], row["solved"]) for row in me.get("/me/export")["puzzle_attempts"]] == [
        (False, True)
    ]


@pytest.mark.any_database
def test_a_nudge_is_rated_as_a_miss_and_a_bot_moves_no_puzzles_rating(me, new_player):
    assert solve(me, a_puzzle(me), nudged=True)["rating_change"] < 0
    bot, puzzle = new_player(kind="bot"), a_puzzle(me, 4)
    assert solve(bot, puzzle)["rating_change"] > 0
    assert me.get(f"/puzzles/{puzzle['id']}")["rating"] == puzzle["rating"]


@pytest.mark.any_database
@pytest.mark.parametrize(
    ("actions", "code"),
    [
        (["0>0:1"], "illegal_move"),
        (["deal"], "illegal_move"),
        (["undo"], "illegal_move"),
        (["left"], "invalid_request"),
        (["0>1:1"] * 101, "invalid_request"),
    ],
)
def test_a_refused_line_is_no_attempt(me, actions, code):
    puzzle = a_puzzle(me)
    assert me.code("POST", f"/puzzles/{puzzle['id']}/attempts", {"actions": actions}) == code
    assert solve(me, puzzle)["rating_change"] > 0


def test_the_streak_counts_dailies_solved_on_their_day_also_if_sent_late(site, me):
    first_day = site.today
    assert solve(me, me.get("/puzzles/daily"))["streak"] == 1
    site.next_day()
    second_day, second = site.today, me.get("/puzzles/daily")
    assert attempt(me, second, [])["streak"] == 1
    site.next_day()
    assert solve(me, second)["streak"] == 0
    path, body = f"/puzzles/{second['id']}/attempts", {"actions": solution_of(second)}
    assert me.refusal("POST", path, body | {"day": str(first_day)})["values"]["field"] == "day"
    assert solve(me, second, day=str(second_day))["streak"] == 2
    assert solve(me, me.get("/puzzles/daily"))["streak"] == 3
    assert [me.get("/puzzles/pack")[name] for name in ("daily_solved", "streak")] == [True, 3]
    assert me.get("/me/export")["standings"] == []


def test_a_newcomer_starts_easy_and_is_given_no_puzzle_twice_nor_a_coming_daily(own_site):
    me = Visitor(own_site).register()
    coming = {puzzle_of(own_site.today + timedelta(days)).id for days in range(30)}
    served = []
    for _ in range(12):
        served.append(me.get("/puzzles/next"))
        solve(me, served[-1])
    assert (served[0]["suits"], served[0]["goal"]["moves"]) == (1, 1)
    assert served[-1]["goal"]["moves"] > 1
    ahead = me.get("/puzzles/pack")["puzzles"]
    assert len({each["id"] for each in served + ahead} - coming) == 12 + 20
    assert all(len(each["steps"]) == each["goal"]["moves"] for each in ahead)


@pytest.mark.any_database
def test_each_principle_is_a_theme(me):
    for theme in PRINCIPLES:
        assert theme in me.get("/puzzles/next", theme=theme)["themes"]
    assert "complete_runs" in me.refusal("GET", "/puzzles/next", params={"theme": "luck"})["detail"]


@pytest.mark.parametrize("skill", [800, 1400, 2000])
def test_players_of_any_skill_come_to_solve_three_in_four(skill):
    dice, mine, results = random.Random(skill), ratings.NEWCOMER, []
    for _ in range(1500):
        puzzle = ratings.Rating(ratings.suitable_rating(mine), ratings.PUZZLE_DEVIATION)
        results.append(dice.random() < NormalDist(puzzle.rating, 300).cdf(skill))
        mine, _ = ratings.after_try(mine, puzzle, solved=results[-1])
    assert fmean(results[50:]) == pytest.approx(0.75, abs=0.04)


@pytest.mark.usefixtures("daily_puzzles_repeat")
def test_a_guests_attempts_and_streak_follow_their_sign_in(site, new_player):
    account, guest, shared = new_player().add_password(), new_player(), a_puzzle(new_player())
    solve(account, account.get("/puzzles/daily"))
    before = attempt(account, shared, [])
    site.next_day()
    solve(guest, shared)
    solve(guest, guest.get("/puzzles/daily"))
    guest_id = guest.id
    guest.sign_in_as(account)
    pack, rows = guest.get("/puzzles/pack"), guest.get("/me/export")["puzzle_attempts"]
    assert pack["streak"] == 2
    assert pack["rating"] > before["rating"]
    assert sorted((row["first_try_solved"], row["solved"]) for row in rows) == [
        (False, True),
        *[(True, True)] * 2,
    ]
    assert solve(guest, a_puzzle(guest, 2), offline_owner=guest_id)["solved"]
    late = {"actions": [], "offline_owner": guest_id}
    assert new_player().code("POST", f"/puzzles/{shared['id']}/attempts", late) == "other_player"


def test_an_account_with_no_rating_takes_the_guests(new_player):
    account, guest = new_player().add_password(), new_player()
    rating = solve(guest, a_puzzle(guest))["rating"]
    guest.sign_in_as(account)
    assert guest.get("/puzzles/pack")["rating"] == rating
