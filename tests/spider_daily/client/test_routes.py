import json
import re
from contextlib import closing
from datetime import UTC, datetime
from itertools import islice

import pytest

from spider_daily.client import (
    Client,
    Contest,
    Leaderboard,
    NewRound,
    Progress,
    Tournament,
    TournamentStandings,
)
from tests.spider_daily.client.routes import METHODS, PHRASES
from tests.support.deals import EASY, EASY_WIN
from tests.support.servers import eventually
from tests.support.visitors import unique

pytestmark = pytest.mark.any_database


def test_every_route_has_a_method_or_a_reason_to_lack_one(site):
    routes = [
        f"{verb.upper()} {path.removeprefix('/api/v1')}"
        for path, operations in site.app.openapi()["paths"].items()
        for verb in operations
    ]
    assert sorted([*METHODS, *PHRASES]) == sorted(routes), (
        "Add the route to tests/spider_daily/client/routes.py."
    )
    assert all(PHRASES.values())


class Watched:
    """A client that notes which of its methods made which request."""

    def __init__(self, client):
        self.requests, self._client, self._method = set(), client, None
        client._http.event_hooks["request"].append(self._note)

    def __getattr__(self, name):
        def call(*arguments, **options):
            self._method = name
            return getattr(self._client, name)(*arguments, **options)

        return call

    def _note(self, request):
        self.requests.add((self._method, f"{request.method} {request.url.path.removeprefix('/api/v1')}"))


def tour_of_games(client):
    game = client.open_record(f"```\n{json.dumps(EASY)}\n```")
    for action in (EASY_WIN[0], "undo", "redo"):
        game = client.play(game, action)
    advice = client.advice(game)
    assert advice.line[0] == advice.action == client.hint(game)
    batch = client.play_all(game, [*EASY_WIN[1:], "deal"])
    assert (batch.game.status, batch.played, batch.refusal.code) == ("won", len(EASY_WIN) - 1, "game_over")
    assert [frame.action for frame in client.replay(game.id)][:3] == [None, EASY_WIN[0], "undo"]
    assert client.report(game.id).decisions[0].after == 2
    record = client.record(game.id)
    assert client.open_record(record).status == "won"
    nearly = client.branch(game.id, len(record.actions) - 1)
    assert client.play_all(nearly, client.analysis(nearly.id).solution).game.status == "won"
    assert client.review(nearly.id).last_winnable == client.game(nearly.id).moves
    assert client.deal(seed=7).id in [each.id for each in client.games()]


def tour_of_contests(site, client, me):
    daily = client.dailies()[0]
    game = client.enter(daily.id)
    for action in ("deal", "resign"):
        game = client.play(game, action)
    assert client.contest(daily.id).entry["moves"] == 1
    assert [entry.player.name for entry in client.leaderboard(daily.id, "bot")] == [me.name]
    assert [row.dailies for row in client.standings(suits=1, kind="bot", period="month")] == [1]

    challenge = client.challenge(suits=1, duration_s=60)
    client.enter(challenge.id)
    assert [entrant.player.id for entrant in client.progress(challenge.id)] == [me.id]
    with closing(client.events(challenge.id)) as events:
        assert {type(event) for event in islice(events, 3)} == {Leaderboard, Progress, Contest}
    site.now += 60_000
    assert len(list(client.contest_replay(challenge.id))) == challenge.par + 1
    assert client.rematch(challenge.id).id in [each.id for each in client.challenges()]
    assert (client.medals("2030-01").month, client.medals().total) == ("2030-01", 0)


def tour_of_leagues(site, client, me, other):
    theirs = other.post("/leagues", {"name": "Theirs"}, 201)
    league = client.join_league(f"{site.url}/join/{theirs['invitation']}?by={other.id}")
    assert [member.id for member in client.league(league.id).members if member.kind == "bot"] == [me.id]
    assert [entry.moves for entry in client.league_leaderboard(league.id, site.daily())] == [1]
    assert [row.player.id for row in client.league_standings(league.id, suits=1)] == [me.id]
    client.leave_league(league.id)
    client.create_league("Mine")
    assert [each.name for each in client.leagues()] == ["Mine"]


def tour_of_tournaments(site, client, me):
    later = datetime.fromtimestamp(site.now // 1000 + 3600, UTC)
    rounds = [NewRound(suits=1, duration_s=600), NewRound(suits=1, opens_at=later, duration_s=60)]
    cup = client.create_tournament("Cup", rounds, league=client.leagues()[0].id, best_of=1)
    assert (cup.rounds[1].opens_at, [each.id for each in client.tournaments()]) == (later, [cup.id])
    eventually(lambda: client.tournament(cup.id).rounds[0].state == "open")
    client.play(client.enter(cup.rounds[0].contest), "resign")
    (standing,) = client.tournament_standings(cup.id, "bot")
    assert (standing.player.id, standing.rounds) == (me.id, [0, None])
    with closing(client.tournament_events(cup.id, "bot")) as events:
        first = {type(event): event for event in islice(events, 2)}
    assert (first[Tournament].name, first[TournamentStandings].entries) == ("Cup", [standing])


def tour_of_puzzles(client):
    for puzzle in client.daily_puzzle(), client.next_puzzle("complete_runs"):
        given_up = client.attempt(puzzle.id, [])
        assert (given_up.solved, len(given_up.steps)) == (False, client.puzzle(puzzle.id).goal.moves)
        assert client.attempt(puzzle.id, given_up.solution).solved
    game = client.play(client.play_all(client.deal(suits=2, seed="spider"), ["deal"] * 5).game, "resign")
    worst = max(client.report(game.id).decisions, key=lambda decision: decision.lost)
    better = [step.action for step in client.mistake(game.id, worst.after).steps]
    assert client.try_again(game.id, worst.after, better).passed


def tour(site, client, other):
    client.register()
    client.rename(name := unique("Tourist"))
    me = client.me()
    assert me.name == name
    tour_of_games(client)
    tour_of_puzzles(client)
    tour_of_contests(site, client, me)
    tour_of_leagues(site, client, me, other)
    tour_of_tournaments(site, client, me)


def test_each_method_reaches_its_route_and_reads_the_answer(site, me):
    site.wait_for_expert()
    with Client(site.url) as plain:
        tour(site, client := Watched(plain), me)
    for route, method in METHODS.items():
        pattern = re.sub(r"\{\w+\}", "[^/]+", route)
        assert any(by == method and re.fullmatch(pattern, sent) for by, sent in client.requests), route
