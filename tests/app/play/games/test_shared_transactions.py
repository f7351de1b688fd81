"""Actions that share a transaction do not share their fates."""

import asyncio

import httpx
import pytest
from sqlalchemy import update

from app.core.db.tables import games
from app.play.games import playing


@pytest.fixture
def together(site, monkeypatch):
    """Sends requests so that they all meet in one transaction, and gives each one's code or version."""
    db = site.app.state.services.db
    write_batched = db.write_batched

    def send(*requests):
        arrived, rounds, play = [], [], playing._play_all
        all_have_come = asyncio.Event()

        async def once_all_have_come(work, item):
            arrived.append(item)
            if len(arrived) == len(requests):
                all_have_come.set()
            # The last one waits too, so that all are woken in one iteration of the loop.
            await (asyncio.sleep(0) if all_have_come.is_set() else all_have_come.wait())
            return await write_batched(work, item)

        def counted(connection, requests, alone=False):
            rounds.extend([] if alone else [1])
            return play(connection, requests, alone=alone)

        async def post_all():
            async with httpx.AsyncClient(base_url=site.url, timeout=60) as http:
                return await asyncio.gather(
                    *(
                        http.post(
                            f"/api/v1/games/{game['id']}/{route}",
                            json={"version": game["version"]},
                            headers={"Authorization": f"Bearer {player.token}"},
                        )
                        for player, game, route in requests
                    )
                )

        with monkeypatch.context() as patch:
            patch.setattr(db, "write_batched", once_all_have_come)
            patch.setattr(playing, "_play_all", counted)
            answers = [answer.json() for answer in site.on_its_loop(post_all())]
        assert len(rounds) == 1
        return [answer.get("code") or answer["version"] for answer in answers]

    return send


def test_each_request_of_a_transaction_gets_its_own_answer(site, new_player, together):
    players = [new_player() for _ in range(7)]
    dealer, undoer, mistaken, stale, leaver, banned, stranger = (
        (player, player.play(player.enter(site.daily()), "deal")) for player in players
    )
    assert site.command("players", "ban", banned[0].id).exit_code == 0
    unowned = dealer[0].deal()

    assert together(
        (*dealer, "deal-stock"),
        (*undoer, "undo"),
        (*mistaken, "redo"),
        (stale[0], stale[1] | {"version": 7}, "undo"),
        (*leaver, "resign"),
        (*banned, "undo"),
        (stranger[0], unowned, "deal-stock"),
    ) == [2, 2, "nothing_to_redo", "stale_version", 2, "banned", "not_found"]
    stored = [player.get(f"/games/{game['id']}") for player, game in (dealer, undoer, mistaken, stale)]
    assert [game["stock_rows"] for game in stored] == [3, 5, 4, 4]
    assert dealer[0].get(f"/games/{unowned['id']}")["version"] == 0
    assert dealer[0].ranking(site.daily()) == [leaver[0].name]


def test_two_requests_for_one_game_are_judged_one_after_the_other(me, together):
    game = me.play(me.deal(), "deal")
    assert together((me, game, "deal-stock"), (me, game, "deal-stock")) == [2, 2]
    game = me.get(f"/games/{game['id']}")
    assert set(together((me, game, "deal-stock"), (me, game, "undo"))) == {3, "stale_version"}
    assert len(me.get(f"/games/{game['id']}/record")["actions"]) == 3


def test_a_damaged_game_fails_alone(site, new_player, together):
    (me, mine), (other, damaged) = ((player, player.deal()) for player in (new_player(), new_player()))
    with site.database(writing=True) as connection:
        connection.execute(update(games).where(games.c.id == damaged["id"]).values(mode="no such mode"))
    assert together((me, mine, "deal-stock"), (other, damaged, "deal-stock")) == [1, "internal_error"]
