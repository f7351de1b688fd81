from datetime import timedelta

import pytest

from app.competition.contests.medals import goals_of, medal_for, month_of_medals
from app.competition.contests.schemas import HouseResult
from tests.support.house import set_house

DETOUR = ("deal", "undo")


def goals(*results):
    return goals_of(
        [
            HouseResult(level=level, name="", won=runs == 8, runs=runs, hidden=hidden, moves=moves)
            for level, (runs, hidden, moves) in enumerate(results, 1)
        ]
    )


def house_near_the_solver(site, contest):
    """The solver's win is gold, with one detour silver, and with two bronze."""
    par = len(site.solution_of(contest))
    set_house(site, contest, (8, 0, par + 4), (8, 0, par + 2), (8, 0, par))


def test_the_house_is_ordered_by_its_results_on_the_deal_and_by_level_where_they_are_equal():
    assert [goal.level for goal in goals((8, 0, 110), (8, 0, 124), (3, 2, 90))] == [3, 2, 1]
    assert [goal.level for goal in goals(*[(8, 0, 110)] * 3)] == [1, 2, 3]


@pytest.mark.parametrize(
    ("result", "medal"),
    [
        ((0, 21, 10), None),
        ((0, 20, 51), None),
        ((0, 20, 50), "bronze"),
        ((0, 19, 900), "bronze"),
        ((1, 30, 900), "bronze"),
        ((4, 6, 140), "silver"),
        ((8, 0, 201), "silver"),
        ((8, 0, 200), "gold"),
    ],
)
def test_a_medal_is_for_doing_at_least_as_well_by_runs_then_hidden_cards_then_moves(result, medal):
    assert medal_for(goals((0, 20, 50), (4, 6, 140), (8, 0, 200)), *result) == medal


def test_no_medal_is_had_by_giving_up_early_however_poorly_the_house_did():
    poor = goals((0, 44, 5), (0, 40, 30), (0, 33, 60))
    assert [medal_for(poor, 0, hidden, 1) for hidden in (44, 33, 32)] == [None, None, "gold"]
    assert {(goal.level, goal.hidden, goal.moves) for goal in poor} == {(None, 32, None)}


def test_a_daily_has_goals_before_it_is_played_and_a_medal_once_finished(site, me, nobody):
    path, win = f"/contests/{site.daily()}", site.solution_of(site.daily())
    assert nobody.get(path)["goals"] == []
    set_house(site, site.daily(), (0, 30, 50), (8, 0, 500), (8, 0, len(win)))
    assert [goal["medal"] for goal in nobody.get(path)["goals"]] == ["bronze", "silver", "gold"]
    game = me.play_all(me.enter(site.daily()), [*DETOUR, *win[:-1]])
    assert me.get(path)["medal"] is None
    me.play(game, win[-1])
    me.win(site.daily())
    assert (me.get(path)["medal"], nobody.get(path)["medal"]) == ("silver", None)
    assert me.leaderboard(site.daily())["share"].splitlines()[1] == "🟩" * 8 + " 🥈"


def test_a_result_from_before_the_house_played_earns_its_medal_and_follows_strikes_and_bans(
    site, me, new_player
):
    game, operator = me.win(contest := site.daily()), new_player().as_operator()
    site.next_day()
    house_near_the_solver(site, contest)

    def seen():
        site.wait_for_database_jobs()
        with site.database() as connection:
            return month_of_medals(connection, me.id, site.today.isoformat()[:7]).total

    assert seen() == 3
    for command, total in ("strike", 0), ("restore", 3):
        site.command("results", command, game["id"])
        assert (seen(), me.get(f"/contests/{contest}")["medal"]) == (total, "gold" if total else None)
    for act, total in ("ban", 0), ("unban", 3):
        operator.post(f"/admin/players/{me.id}/{act}", {"reason": "A test"}, 204)
        assert seen() == total


def test_a_guests_medals_come_along_to_their_account(site, me, new_player):
    (guest := new_player()).win(contest := site.daily())
    house_near_the_solver(site, contest)
    site.next_day()
    guest.sign_in_as(me.add_password())
    assert me.get("/me/medals")["total"] == 3


def test_a_month_of_medals_adds_up_to_a_badge_and_shows_in_the_calendar(site, me):
    first, badges = site.today, []
    for detours in (0, 1, 2, 3, 0, 2):
        house_near_the_solver(site, site.daily())
        me.win(site.daily(), *DETOUR * detours)
        month = me.get("/me/medals")
        badges.append((month["total"], month["badge"]))
        site.next_day()
    assert badges == [(3, None), (5, None), (6, None), (6, None), (9, None), (10, "bronze")]
    assert [each["medal"] for each in month["medals"]] == ["gold", "silver", "bronze", "gold", "bronze"]
    assert month["medals"][3]["day"] == str(first + timedelta(days=4))
    calendar = me.fetch("GET", "/archive").text
    assert (calendar.count('href="#medal"'), calendar.count("played-mark"), "10 medals" in calendar) == (
        5,
        1,
        True,
    )
    site.fresh_month()
    assert (me.get("/me/medals")["total"], me.get("/me/medals", month=month["month"])) == (0, month)
