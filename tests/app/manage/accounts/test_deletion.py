from itertools import chain, repeat
from unittest.mock import DEFAULT, Mock

import pytest
from sqlalchemy import select

from app.core.clock import MINUTE
from app.core.db.tables import metadata
from app.core.errors import Unavailable
from app.manage.accounts import deletion
from tests.support.deals import EASY
from tests.support.visitors import PASSWORD


@pytest.fixture
def veteran(site, me, monkeypatch):
    monkeypatch.setattr(deletion, "GAMES_A_STEP", 2)
    me.add_password().deal()
    me.win(site.daily())
    for _ in range(3):
        me.deal(**EASY, actions=["deal", "undo"] * 20)
    return me


def has_traces(site, player):
    with site.database() as connection:
        return player.id in str([connection.execute(select(table)).all() for table in metadata.sorted_tables])


def test_a_long_history_goes_in_steps_before_the_answer(site, veteran, new_player, monkeypatch):
    rival, steps, step = new_player(), [], deletion._step
    rival.finish(site.daily())
    monkeypatch.setattr(deletion, "_step", lambda *given, **named: steps.append(1) or step(*given, **named))
    veteran.post("/me/delete", {"password": PASSWORD}, 204)
    assert (len(steps), has_traces(site, veteran)) == (3, False)
    assert (rival.leaderboard(site.daily())["me"]["rank"], rival.get("/standings", suits=1)["total"]) == (
        1,
        1,
    )


def test_an_interrupted_deletion_shuts_the_player_out_and_a_job_ends_it(site, veteran, nobody, monkeypatch):
    only_the_first = Mock(wraps=deletion._step, side_effect=chain([DEFAULT], repeat(Unavailable)))
    monkeypatch.setattr(deletion, "_step", only_the_first)
    monkeypatch.setattr("app.core.jobs.waiting.WAIT_SECONDS", 0)
    veteran.post("/me/delete", {"password": PASSWORD}, 204)
    assert has_traces(site, veteran)
    assert veteran.code("GET", "/me") == "unauthenticated"
    assert nobody.code("POST", "/session", {"name": veteran.name, "password": PASSWORD}) == "unauthenticated"
    site.wait_for_database_jobs()
    monkeypatch.undo()
    site.now += MINUTE
    site.wait_for_database_jobs()
    assert not has_traces(site, veteran)


def test_a_browser_learns_who_is_deleted_and_that_is_not_who_is_signed_out(new_player, nobody):
    account, guest, signed_out = new_player().add_password(), new_player(), new_player().add_password()
    asked = {"players": [account.id, guest.id, signed_out.id, "unknown"]}
    guest.sign_in_as(account)
    signed_out.sign_in_as(signed_out)
    signed_out.call("DELETE", "/session", status=204)
    assert nobody.post("/players/deleted", asked) == {"deleted": []}
    account.post("/me/delete", {"password": PASSWORD}, 204)
    assert nobody.post("/players/deleted", asked) == {"deleted": asked["players"][:2]}


def test_a_game_dealt_offline_joins_no_history_but_its_own_players(new_player):
    account, guest, deleted, classmate = new_player().add_password(), new_player(), new_player(), new_player()
    games = {
        each: {"seed": "train", "offline_id": each, "offline_owner": each}
        for each in (account.id, guest.id, deleted.id)
    }
    guest.sign_in_as(account)
    deleted.post("/me/delete", status=204)
    assert [classmate.code("POST", "/games", body) for body in games.values()] == ["other_player"] * 3
    assert [account.send("POST", "/games", body).status_code for body in games.values()] == [201, 201, 403]
