"""A guest's sign-in asks before it stops a result from counting."""

import pytest

from app.core.clock import MINUTE
from app.manage.accounts.credentials import issue_reset
from app.play.players.invitations import issue_personal
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import PASSWORD


def by_password(site, account):
    return "/session", {"name": account.add_password().name, "password": PASSWORD}


def by_slip(site, account):
    with site.database(writing=True) as connection:
        return "/welcome", {"code": issue_personal(connection, [account.id], site.now)[0]}


def by_reset_link(site, account):
    with site.database(writing=True) as connection:
        return "/password-reset", {
            "code": issue_reset(connection, account.id, site.now),
            "password": PASSWORD,
        }


@pytest.mark.parametrize("way", [by_password, by_slip, by_reset_link])
def test_it_names_the_result_changes_nothing_until_confirmed_and_keeps_the_game(site, me, new_player, way):
    path, body = way(site, account := new_player())
    account.play(account.enter(site.daily()), "deal")
    won = me.win(site.daily())
    asked = me.refusal("POST", path, {**body, "give_up": []})
    assert (asked["code"], asked["values"]["games"]) == ("confirmation_needed", [won["id"]])
    assert f"Spider, 1 suit, the daily of {site.today}, won in {won['moves']} moves" in asked["detail"]
    assert "counts instead: unfinished after 1 move" in asked["detail"]
    assert (me.ranking(site.daily()), len(account.get("/games")["games"])) == ([me.name], 1)

    me.token = me.post(path, {**body, "give_up": [won["id"]]})["token"]
    kept = me.get("/games")["games"][0]
    assert (kept["id"], kept["counts_as"], kept["ranked"]) == (won["id"], "win", False)


def test_it_asks_again_about_a_result_that_came_after_the_question(site, me, new_player):
    path, body = by_password(site, account := new_player())
    _, (a_cups,) = hold_tournament(account, a_round(site))
    for contest in site.daily(), a_cups:
        account.finish(contest)
    first, second = me.finish(site.daily()), me.finish(a_cups, "deal")
    asked = me.refusal("POST", path, {**body, "give_up": [first["id"]]})
    assert asked["values"]["games"] == [second["id"], first["id"]]
    assert "round 1, 0 of 8 runs in 1 move" in asked["detail"]


def test_it_does_not_ask_where_only_games_without_a_move_give_way(site, me, new_player):
    path, body = by_password(site, account := new_player())
    for idle, keen, mode in (account, me, "spider-1"), (me, account, "spider-2"):
        idle.enter(site.daily(mode))
        keen.finish(site.daily(mode), "deal")
    me.finish(site.daily("spider-4"))
    assert me.post(path, {**body, "give_up": []})["merged_games"] == 3


def test_it_names_the_accounts_own_result_where_that_is_the_one_to_go(site, me, new_player):
    (path, body), later, contest = by_password(site, new_player()), new_player(), site.daily()
    me.finish(contest, "deal")
    site.now += MINUTE
    won = later.win(contest)
    site.next_day()
    later.post(path, {**body, "give_up": []})
    assert me.refusal("POST", path, {**body, "give_up": []})["values"]["games"] == [won["id"]]
