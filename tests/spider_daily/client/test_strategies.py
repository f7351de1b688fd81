"""Long-running calls: batches, strategies and streams."""

import json
import random
from contextlib import closing

import pytest

from spider_daily import ApiError, Client, Game, Refusal
from spider_daily.client import Leaderboard
from spider_daily.strategies import level_1
from tests.support.deals import EASY, EASY_WIN
from tests.support.sites import Site


@pytest.fixture
def client(shared_site):
    with Client(shared_site("sqlite").url) as client:
        client.register()
        yield client


def seen(view):
    return (
        view.position,
        view.history,
        view.unseen,
        view.legal_actions,
        view.sample(random.Random(1)).to_record(),
    )


def test_a_batch_of_any_length_is_played_as_far_as_its_first_refusal(client):
    batch = client.play_all(client.deal(), ["deal", "undo"] * 550 + ["undo", "deal"])
    assert (batch.played, batch.game.moves, batch.refusal.code) == (1100, 1100, "nothing_to_undo")
    assert client.view(batch.game).moves == 1100


def test_a_strategy_is_handed_the_same_views_by_a_server_as_without_one(client):
    # Suits that no ordinary seed deals, a last deal that removes four runs, and undo.
    clubs = json.dumps(EASY).replace('S"', 'C"')
    for record, actions in [
        (clubs, EASY_WIN),
        (Game(seed="pysol:3", suits=2).to_record(), ["deal", "undo", "redo"]),
    ]:
        local, remaining = Game.from_record(record), iter(actions)

        def follow(view, local=local, remaining=remaining):
            assert seen(view) == seen(local.view)
            if action := next(remaining, None):
                local.play(action)
            return action

        game = client.play_out(client.open_record(record), follow)
        assert (game.finished, game.moves, game.status == "won") == (True, len(actions), local.won)


def test_a_game_stays_open_after_an_illegal_action_and_is_taken_up_again(client):
    game = client.deal(suits=1, seed="again")
    with pytest.raises(Refusal, match=r"Action 2 \(redo\)"):
        client.play_out(game, lambda view: [level_1(view), "redo"])
    game = client.play_out(client.game(game.id), level_1)
    assert client.record(game.id).actions == list(
        map(str, Game(suits=1, seed="again").play_out(level_1).history)
    )


def test_events_follow_a_path_and_outlast_a_restart(new_database):
    site = Site(new_database("sqlite"), public_url="https://club.example/spider")
    site.fresh_month()
    with Client(f"{site.url}/spider/") as client, closing(client.events(site.daily(), "bot")) as events:
        asked = []
        client._http.event_hooks["request"].append(lambda request: asked.append(request.url.path))
        boards = (event.total for event in events if isinstance(event, Leaderboard))
        with site:
            assert next(boards) == 0
            with pytest.raises(ApiError, match="not_found"):
                next(client.events("nothing"))
            site._loop.call_soon_threadsafe(site.app.state.live.close)
        with site:
            client.register()
            client.play(client.enter(site.daily()), "resign")
            assert next(boards) == 1
            events.close()
    assert all(path.startswith("/spider/api/v1/") for path in asked)
