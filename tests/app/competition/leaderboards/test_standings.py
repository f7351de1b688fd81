from datetime import timedelta

from sqlalchemy import update

from app.core.db.tables import contests
from app.play.results.standings import Totals


def table(player, **query):
    return [
        (each["rank"], each["player"]["id"], each["points"])
        for each in player.get("/standings", suits=1, **query)["entries"]
    ]


def test_points_are_one_a_card_ten_a_run_and_a_hundred_for_a_win_in_par(site, me, new_player):
    par = len(site.solution_of(site.daily()))
    me.win(site.daily())
    (slower := new_player()).win(site.daily(), "deal", "undo")
    (unfinished := new_player()).play(unfinished.enter(site.daily()), *site.solution_of(site.daily())[:-1])
    site.next_day()
    assert table(me) == [
        (1, me.id, 224),
        (2, slower.id, 124 + 100 * par // (par + 2)),
        (3, unfinished.id, 114),
    ]
    assert me.get("/standings", suits=2)["entries"] == []


def test_points_add_up_by_week_by_month_and_for_all_time(site, me):
    monday = site.today
    for day in (monday + timedelta(days=6), monday + timedelta(days=7)):
        site.go_to(day)
        me.win(site.daily())
    assert table(me) == table(me, date=monday) == [(1, me.id, 224)]
    assert table(me, period="month") == [(1, me.id, 448)]
    site.fresh_month()
    all_time = me.get("/standings", suits=1, period="all")["me"]
    assert (table(me, period="month"), all_time["points"], all_time["dailies"], all_time["wins"]) == (
        [],
        448,
        2,
        2,
    )


def test_equal_points_share_a_rank_across_pages(site, me, new_player):
    me.win(site.daily())
    others = [new_player() for _ in range(3)]
    for other in others:
        other.finish(site.daily())
    first = me.get("/standings", suits=1, limit=2)
    second = me.get("/standings", suits=1, limit=2, cursor=first["next"])
    assert [each["rank"] for each in first["entries"] + second["entries"]] == [1, 2, 2, 2]
    assert table(others[0], around="me", limit=1) == [(2, others[0].id, 0)]


def test_turned_cards_earn_nothing_in_a_contest_that_opened_before_they_did(site, me, new_player):
    with site.database(writing=True) as connection:
        connection.execute(update(contests).where(contests.c.id == site.daily()).values(card_points=0))
    me.win(site.daily())
    game = me.finish(site.daily("spider-2"), *site.solution_of(site.daily("spider-2"))[:20])
    turned = 44 - sum(column["hidden"] for column in game["columns"])
    assert table(me) == [(1, me.id, 180)]
    assert me.get("/standings", suits=2)["me"]["points"] == turned > 0


def test_the_view_without_undo_counts_only_such_games(site, me, new_player):
    league = me.post("/leagues", {"name": "Ours"}, 201)["id"]
    me.win(site.daily(), "deal", "undo")
    site.next_day()
    me.win(site.daily())
    new_player().finish(site.daily(), "deal", "undo")
    assert table(me, undo=False) == [(1, me.id, 224)]
    assert me.get(f"/leagues/{league}/standings", suits=1, undo=False)["me"]["dailies"] == 1


def test_equal_points_are_listed_by_less_time(site, new_player):
    players = [new_player() for _ in range(5)]
    games = [player.enter(site.daily()) for player in players]
    for player, game in zip(players, games, strict=True):
        site.now += 1000
        player.play(game, "resign")
    assert table(players[0]) == [(1, player.id, 0) for player in players]


def test_more_wins_go_before_less_time():
    assert (
        Totals(wins=2, elapsed_ms=10**12).tie_key
        < Totals(wins=1).tie_key
        < Totals(wins=1, elapsed_ms=1).tie_key
    )
