from concurrent.futures import ThreadPoolExecutor
from itertools import chain, repeat
from unittest.mock import DEFAULT, Mock

import pytest
from sqlalchemy import text

from app.core.clock import MINUTE
from app.core.errors import Unavailable
from app.manage.accounts import result_sync
from app.play.games.finishing import finish
from app.play.games.store import own_game
from tests.support.servers import eventually
from tests.support.visitors import Visitor

DAYS = 5
WHY = {"reason": "a test"}


@pytest.fixture
def veteran(site, new_player, monkeypatch):
    """A guest with more final results than one step takes."""
    monkeypatch.setattr(result_sync, "RESULTS_A_STEP", 2)
    player = new_player()
    player.contests = []
    for _ in range(DAYS):
        player.contests.append(site.daily())
        player.win(site.daily())
        site.next_day()
    site.next_day()
    return player


def names_on_boards(reader, contests):
    return [name for contest in contests for name in reader.ranking(contest)]


def test_a_long_history_is_the_accounts_before_the_answer(veteran, new_player):
    account = new_player().add_password()
    before = veteran.get("/standings", suits=1, period="all")["me"]
    veteran.sign_in_as(account)
    assert names_on_boards(account, veteran.contests) == [account.name] * DAYS
    after = account.get("/standings", suits=1, period="all")["me"]
    assert (after["points"], after["player"]["name"]) == (before["points"], account.name)


def test_a_job_ends_an_interrupted_sign_in(site, veteran, new_player, monkeypatch):
    only_the_first = Mock(wraps=result_sync.step, side_effect=chain([DEFAULT], repeat(Unavailable)))
    monkeypatch.setattr(result_sync, "step", only_the_first)
    monkeypatch.setattr("app.core.jobs.waiting.WAIT_SECONDS", 0)
    account, guests_name = new_player().add_password(), veteran.name
    veteran.sign_in_as(account)
    assert names_on_boards(account, veteran.contests) == [guests_name] * 3 + [account.name] * 2
    site.wait_for_database_jobs()
    monkeypatch.undo()
    site.now += MINUTE
    site.wait_for_database_jobs()
    assert names_on_boards(account, veteran.contests) == [account.name] * DAYS


def test_a_ban_hides_a_long_history_and_lifting_it_brings_back_all_but_the_struck(site, veteran, new_player):
    operator = new_player().as_operator()
    site.command("results", "strike", veteran.get("/games")["games"][0]["id"])
    operator.post(f"/admin/players/{veteran.id}/ban", WHY, 204)
    assert names_on_boards(operator, veteran.contests) == []
    assert site.command("players", "unban", veteran.id).exit_code == 0
    assert names_on_boards(operator, veteran.contests) == [veteran.name] * (DAYS - 1)


def test_a_ban_waits_for_a_result_that_is_being_written(shared_site, postgres):
    site = shared_site("postgresql")
    player = Visitor(site).register()
    game = player.enter(site.daily())
    waiting = text("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted")
    with ThreadPoolExecutor(1) as pool:
        with site.database(writing=True) as connection:
            finish(connection, own_game(connection, player.id, game["id"], lock=True), "resigned", site.now)
            ban = pool.submit(site.command, "players", "ban", player.id)
            eventually(lambda: ban.done() or connection.scalar(waiting))
        assert ban.result().exit_code == 0
    assert Visitor(site).ranking(site.daily()) == []
