"""Every route, called in each role, and by nobody on a site that is by invitation.

The owner also organises the league's tournament, and the member is in that league.
A new route must be added to the table.
"""

import re
import secrets
from dataclasses import dataclass

import pytest
from fastapi.routing import iter_route_contexts
from sqlalchemy import update

from app.competition.contests.challenges import create_challenge
from app.core.clock import HOUR
from app.core.db import tables
from app.core.db.tables import games
from app.play.games.finishing import LUCK_DELAY
from app.play.players.invitations import issue_general
from app.play.players.tokens import start_sign_in
from spider_daily.puzzles import shipped
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import MODES
from spider_daily.rules.seeds import layout_for
from spider_engine.solver.answers import Proof
from tests.support.deals import EASY, PROOFS
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import CHEAP_HASHER, PASSWORD, Visitor

MODE = MODES["spider-4"]
PROOF = PROOFS[MODE]
HASHED = CHEAP_HASHER.hash(PASSWORD)


@dataclass
class Expected:
    nobody: int
    stranger: int
    owner: int
    body: dict | None = None
    member: int | None = None
    """As a stranger, unless given. So is the operator."""
    operator: int | None = None

    def of(self, role):
        return getattr(self, role) or self.stranger


def anyone(status=200, body=None):
    return Expected(status, status, status, body)


def players(status=200, body=None):
    return Expected(401, status, status, body)


def owner_only(status=200, body=None):
    return Expected(401, 404, status, body)


def members(nobody=401):
    return Expected(nobody, 404, 200, member=200)


def members_and_operators():
    return Expected(404, 404, 200, member=200, operator=200)


def organiser(status=200, body=None):
    return Expected(401, 404, status, body, member=403)


def tournaments_organiser(body=None):
    return Expected(401, 404, 200, body, member=403, operator=403)


def operator(status=204, **body):
    return Expected(404, 404, 404, {"reason": "Why", **body}, operator=status)


# {game_id} is the owner's unfinished ranked game in the live challenge {contest_id}.
TABLE = {
    "POST /api/v1/players": anyone(201, {"name": "New {tag}{role}"}),
    "POST /api/v1/session/guest": anyone(),
    "POST /api/v1/players/deleted": anyone(200, {"players": ["unknown"]}),
    "GET /api/v1/me": players(),
    "PATCH /api/v1/me": players(200, {"name": "Other {tag}{role}"}),
    "PUT /api/v1/me/password": Expected(401, 200, 200, {"password": PASSWORD}, operator=403),
    "POST /api/v1/session": anyone(401, {"name": "Owner {tag}", "password": "wrong"}),
    "DELETE /api/v1/session": Expected(401, 403, 403, operator=204),
    "POST /api/v1/session/sso": players(404),
    "POST /api/v1/me/sso": Expected(401, 404, 404, operator=403),
    **{f"GET /sso{step}": anyone(404) for step in ("", "/callback", "/question")},
    "POST /api/v1/password-reset": anyone(404, {"code": "sd_wrong", "password": PASSWORD}),
    "GET /api/v1/me/tokens": players(),
    "POST /api/v1/me/tokens": players(201, {"name": "laptop"}),
    "DELETE /api/v1/me/tokens/{token_id}": owner_only(204),
    "GET /api/v1/me/sign-ins": players(),
    "DELETE /api/v1/me/sign-ins/{sign_in_id}": Expected(401, 403, 403, operator=404),
    "POST /api/v1/me/device-code": Expected(401, 403, 403, operator=201),
    "GET /api/v1/me/device-code": players(404),
    "POST /api/v1/me/device-code/allow": Expected(401, 403, 403, {"number": "000"}, operator=404),
    "DELETE /api/v1/me/device-code": players(204),
    "POST /api/v1/device-link": anyone(404, {"code": "wrong", "secret": "a" * 16}),
    "POST /api/v1/device-link/preview": anyone(404, {"code": "wrong", "secret": "a" * 16}),
    "GET /api/v1/me/export": players(),
    "POST /api/v1/me/delete": Expected(401, 204, 204, operator=403),
    "GET /api/v1/me/statistics": players(),
    "PUT /api/v1/me/challenges/{contest_id}": players(204),
    "POST /api/v1/password-reset/preview": anyone(404, {"code": "sd_wrong"}),
    "GET /api/v1/contests/{contest_id}/summary": players(),
    "GET /api/v1/me/house": players(),
    "GET /api/v1/me/challenges": players(),
    "POST /api/v1/games": players(201, {"seed": "table"}),
    "POST /api/v1/games/import": players(201, EASY),
    "GET /api/v1/games": players(),
    "GET /api/v1/games/{game_id}": owner_only(),
    "POST /api/v1/games/{game_id}/move": owner_only(),
    "POST /api/v1/games/{game_id}/deal-stock": owner_only(),
    "POST /api/v1/games/{game_id}/undo": owner_only(),
    "POST /api/v1/games/{game_id}/redo": owner_only(),
    "POST /api/v1/games/{game_id}/resign": owner_only(),
    "POST /api/v1/games/{game_id}/actions": owner_only(200, {"actions": ["redo", "undo", "0>0:1"]}),
    "POST /api/v1/games/{game_id}/second": owner_only(201, {"actions": ["deal"] * 5 + ["0>1", "2>3"]}),
    "GET /api/v1/games/{game_id}/hint": owner_only(403),
    "GET /api/v1/games/{game_id}/report": Expected(403, 403, 409),
    "POST /api/v1/games/{game_id}/analysis": owner_only(403),
    "POST /api/v1/games/{game_id}/review": owner_only(403),
    "POST /api/v1/games/{game_id}/assist": owner_only(403),
    "PUT /api/v1/games/{game_id}/solver-line": owner_only(403, {"version": 0, "actions": ["deal"]}),
    "POST /api/v1/games/{game_id}/branch": players(403),
    "GET /api/v1/games/{game_id}/record": anyone(403),
    "GET /api/v1/games/{game_id}/replay": Expected(403, 403, 200),
    "GET /api/v1/games/{game_id}/mistakes/{after}": players(404),
    "POST /api/v1/games/{game_id}/mistakes/{after}/attempts": players(404, {"actions": ["deal"]}),
    "GET /api/v1/puzzles/daily": anyone(),
    "GET /api/v1/puzzles/next": anyone(),
    "GET /api/v1/puzzles/pack": anyone(),
    "GET /api/v1/puzzles/{puzzle_id}": anyone(),
    "POST /api/v1/puzzles/{puzzle_id}/attempts": players(201, {"actions": []}),
    "GET /api/v1/daily": anyone(),
    "GET /api/v1/archive": anyone(),
    "GET /api/v1/me/medals": players(),
    "POST /api/v1/contests": players(201, {"suits": 1}),
    "GET /api/v1/contests/{contest_id}": anyone(),
    "GET /api/v1/contests/{contest_id}/entry": anyone(),
    "POST /api/v1/contests/{contest_id}/games": Expected(401, 201, 200),
    "POST /api/v1/contests/{contest_id}/rematch": Expected(401, 403, 201),
    "GET /api/v1/contests/{contest_id}/replay": anyone(403),
    "GET /api/v1/contests/{contest_id}/leaderboard": anyone(),
    "GET /api/v1/contests/{contest_id}/histogram": anyone(),
    "GET /api/v1/contests/{contest_id}/progress": anyone(),
    "GET /api/v1/contests/{contest_id}/events": anyone(),
    "GET /api/v1/standings": anyone(),
    "POST /api/v1/leagues": players(201, {"name": "Ours"}),
    "GET /api/v1/leagues": players(),
    "GET /api/v1/leagues/{league_id}": members(),
    "POST /api/v1/leagues/{league_id}/invitation": organiser(),
    "DELETE /api/v1/leagues/{league_id}/members/{player_id}": organiser(204),
    "GET /api/v1/leagues/{league_id}/leaderboards/{contest_id}": members(),
    "GET /api/v1/leagues/{league_id}/standings": members(),
    "GET /api/v1/invitations/{code}": anyone(),
    "POST /api/v1/invitations/{code}": players(),
    "GET /leagues/{league_id}": members(404),
    "POST /api/v1/welcome": anyone(404, {"code": "sd_wrong"}),
    "POST /api/v1/welcome/preview": anyone(404, {"code": "sd_wrong"}),
    "POST /api/v1/tournaments": players(201, {"name": "Cup", "rounds": [{"suits": 1, "duration_s": 60}]}),
    "GET /api/v1/tournaments": players(),
    "PUT /api/v1/me/tournaments/{tournament_id}": Expected(401, 404, 204, member=204, operator=204),
    "GET /api/v1/tournaments/{tournament_id}": members_and_operators(),
    "GET /api/v1/tournaments/{tournament_id}/standings": members_and_operators(),
    "GET /api/v1/tournaments/{tournament_id}/events": members_and_operators(),
    "PATCH /api/v1/tournaments/{tournament_id}": tournaments_organiser({"name": "Other"}),
    "POST /api/v1/tournaments/{tournament_id}/close": tournaments_organiser(),
    "PATCH /api/v1/tournaments/{tournament_id}/rounds/{round_id}": tournaments_organiser({"duration_s": 60}),
    "POST /api/v1/tournaments/{tournament_id}/rounds/{round_id}/start": tournaments_organiser(),
    "DELETE /api/v1/tournaments/{tournament_id}/rounds/{round_id}": tournaments_organiser(),
    "GET /tournaments/{tournament_id}": members_and_operators(),
    "GET /tournaments/{tournament_id}/wall": members_and_operators(),
    "POST /language/{tag}": anyone(204),
    "GET /go/{code}": anyone(404),
    "POST /api/v1/admin/players/{player_id}/rename": operator(name="Polite {tag}"),
    "POST /api/v1/admin/players/{player_id}/reset-link": operator(200),
    "POST /api/v1/admin/players/{player_id}/sign-in-link": operator(200),
    "POST /api/v1/admin/players/{player_id}/clear": operator(),
    "POST /api/v1/admin/players/{player_id}/delete": operator(403),
    "POST /api/v1/admin/lists/{list_key}/delete": operator(404),
    "POST /api/v1/admin/players/{player_id}/{banning}": operator(),
    "POST /api/v1/admin/results/{game_id}/{striking}": operator(404),
    "POST /api/v1/admin/leagues/{league_id}/rename": operator(name="Polite"),
    "POST /api/v1/admin/leagues/{league_id}/close": operator(),
    "POST /api/v1/admin/tournaments/{tournament_id}/rename": operator(name="Polite"),
    "POST /api/v1/admin/tournaments/{tournament_id}/close": operator(),
    "POST /api/v1/admin/invitations": operator(201, uses=1, days=1),
    "POST /api/v1/admin/invitations/{link_id}/revoke": operator(),
    "POST /api/v1/admin/rosters/preview": operator(200),
    "POST /api/v1/admin/rosters": operator(422, people=[]),
    "POST /api/v1/admin/channels": operator(422, league="unknown", address="none"),
    "POST /api/v1/admin/channels/test": Expected(404, 404, 404, {"channel": "?"}, operator=422),
    "POST /api/v1/admin/channels/{league_id}/remove": operator(),
    "POST /api/v1/admin/jobs/retry": operator(),
    **{
        f"GET /admin{page}": Expected(401, 404, 404, operator=200)
        for page in ["", "/players/{player_id}", "/results", "/groups", "/suspects", "/invitations",
                     "/announcements", "/server", "/log"]
    },
    "GET /favicon.ico": anyone(307),
    **{
        f"GET {page}": anyone()
        for page in [
            "/", "/play", "/games", "/games/{game_id}", "/games/{game_id}/replay", "/contests/{contest_id}",
            "/contests/{contest_id}/solution", "/archive", "/archive/{day}", "/standings", "/leagues", "/join/{code}",
            "/challenges/new",
            "/statistics", "/challenges", "/tournaments", "/tournaments/new", "/contests/{contest_id}/wall", "/go",
            "/welcome", "/privacy", "/principles/{principle_id}", "/link", "/offline", "/learn", "/learn/first",
            "/learn/black-widow",
            "/puzzles", "/puzzles/{puzzle_id}", "/games/{game_id}/mistakes/{after}",
            "/account", "/reset", "/rules", "/fairness", "/docs", "/openapi.json", "/healthz",
            "/readyz", "/manifest.webmanifest", "/service-worker.js",
        ]
    },
}  # fmt: skip
# What differs by chance between two worlds. A call that makes a challenge draws a new deal, with its own par.
BY_CHANCE = re.compile(
    r"\b[a-z2-7]{16}\b|\b[a-z2-7]{32}\b|sd_[\w-]{43}|\b[0-9a-f]{64}\b"  # ids, tokens, commitments
    r'|"[A-Z][a-z]+ [A-Z][a-z]+ \d+"'  # made-up names
    r'|"par":\d+'
    r"|\d+ jobs? (is|are) waiting (its|their) turn"  # they go on in the background
    r'|"rating(_change)?":-?\d+'  # the first world's attempts change a puzzle's rating
    r'|\bx[0-9a-f]{7}\b|"(Odd|Boss) '  # the worlds' tags, and two who join a league at the same moment
    r'|id="short-code".*|data:image/svg[^"]*|/welcome#[\w-]+|\b[A-Z2-9]{4}-[A-Z2-9]{4}\b'  # a wall's codes, and links
)

# On a site that is by invitation. These hold no name and no result, or are a way in.
OPEN_TO_STRANGERS = {
    "POST /api/v1/session",
    "POST /api/v1/players/deleted",
    "POST /language/{tag}",
    *(f"POST /api/v1/{link}{step}" for link in ("password-reset", "welcome") for step in ("", "/preview")),
    *(f"POST /api/v1/device-link{step}" for step in ("", "/preview")),
    *(
        f"GET /{page}"
        for page in (
            "reset", "welcome", "link", "offline", "go", "rules", "fairness", "privacy", "docs", "openapi.json",
            "healthz", "readyz",
            "manifest.webmanifest", "service-worker.js", "favicon.ico",
            "principles/{principle_id}", "sso", "sso/callback", "sso/question",
        )
    ),
}  # fmt: skip


def with_unseen_cards_swapped(layout):
    """The lowest three cards of each column and the last three stock rows, which no call here turns up."""
    cards = re.findall("..", layout.text)
    unseen = [*range(30), *range(74, 104)]
    for place, card in zip(unseen, [cards[place] for place in reversed(unseen)], strict=True):
        cards[place] = card
    return Layout.of(cards)


class World:
    def __init__(self, site, monkeypatch, *, swapped):
        # With a letter, or `BY_CHANCE` may take it for a made-up name.
        self.tag = "x" + secrets.token_hex(4)[1:]
        self.layout = layout_for(PROOF.seed, MODE.suits)
        proof = PROOF
        if swapped:
            self.layout = with_unseen_cards_swapped(self.layout)
            proof = Proof(PROOF.seed[::-1], PROOF.solution[::-1])
            for module in ("app.play.games.dealing", "app.competition.contests.replays"):
                monkeypatch.setattr(f"{module}.layout_for", self._dealing(proof.seed))
        owner, rival, stranger, member, operator = (
            Visitor(site).register(name=f"{who} {self.tag}")
            for who in ("Owner", "Rival", "Odd", "Member", "Boss")
        )
        with site.database(writing=True) as connection:
            role = {"operator": True, "password_hash": HASHED}
            connection.execute(update(tables.players).where(tables.players.c.id == operator.id).values(role))
            operator.token = start_sign_in(connection, operator.id, site.now)
            link_id, _ = issue_general(connection, "Club", 1, HOUR, site.now)
            contest = create_challenge(connection, owner.id, MODE, proof, HOUR, site.now)
        rival.finish(contest.id, "deal")
        rival.play(rival.enter(contest.id), "deal")
        game = owner.play(owner.enter(contest.id), str(PROOF.solution[0]), "deal", "undo")
        # Members are listed by when they joined.
        site.now -= 3
        league = owner.post("/leagues", {"name": "Ours"}, 201)
        site.now += 1
        rival.post(f"/invitations/{league['invitation']}")
        site.now += 1
        member.post(f"/invitations/{league['invitation']}")
        site.now += 1
        rounds = (a_round(site, opens_in, suits=4) for opens_in in (0, HOUR))
        path, (self.open_round, coming) = hold_tournament(
            owner, *rounds, proofs={MODE: proof}, league=league["id"]
        )
        self.game_in_round = rival.finish(self.open_round, "deal")["id"]
        self.callers = {
            "nobody": Visitor(site),
            "stranger": stranger,
            "member": member,
            "operator": operator,
            "owner": owner,
        }
        self.values = {
            "tournament_id": path.split("/")[-1],
            "round_id": coming,
            "link_id": link_id,
            "list_key": "unknown",
            "tag": "en",
            "banning": "ban",
            "striking": "strike",
            "game_id": game["id"],
            "after": 0,
            "sign_in_id": "none",
            "puzzle_id": next(iter(shipped())),
            "principle_id": "build_in_suit",
            "contest_id": contest.id,
            "league_id": league["id"],
            "code": league["invitation"],
            "player_id": rival.id,
            "token_id": owner.get("/me/tokens")["tokens"][0]["id"],
            "day": site.today,
        }
        self.move = game["legal_moves"][0]

    def _dealing(self, contest_seed):
        return lambda seed, suits: self.layout if seed == contest_seed else layout_for(seed, suits)

    def answers(self, route):
        return {role: self.answer(route, role) for role in self.callers}

    def answer(self, route, role, **other_values):
        caller, values = self.callers[role], self.values | other_values
        method, pattern = route.split()
        address = pattern.replace("{name:path}", "css/base.css").format(**values)
        if route.endswith("/events") and self._lets_in(caller, address):
            *_, among, watched, _ = address.split("/")
            with caller.watching(watched, among) as events:
                events.until(among.removesuffix("s"))
            status, text = 200, str(events.seen)
        else:
            response = caller.fetch(method, address, self._body(route, role))
            status, text = response.status_code, response.text
        # The console lists both worlds, so comparing them would not show a seed there.
        assert "/admin" not in route or PROOF.seed not in text
        return status, BY_CHANCE.sub("…", text.replace(self.tag, "x0000000"))

    def _lets_in(self, caller, address):
        headers = {"Authorization": f"Bearer {caller.token}"} if caller.token else {}
        with caller.http.stream("GET", address, headers=headers) as response:
            return response.status_code == 200

    def _body(self, route, role):
        body = self.move if route.endswith("/move") else TABLE[route].body
        fill = {"tag": self.tag, "role": role[:2]}
        return body and {
            name: value.format(**fill) if name == "name" else value for name, value in body.items()
        }


def test_the_table_lists_every_route(shared_site):
    routes = iter_route_contexts(shared_site("sqlite").app.routes)
    assert {
        f"{method} {route.path}" for route in routes for method in route.methods - {"HEAD"}
    } == TABLE.keys()


READS = [route for route in TABLE if route.startswith("GET ")]
# After one of these, another route would answer otherwise than the table says.
ENDING = re.compile(
    r"DELETE|/me/(delete|password)$|/(guest|resign|close|start|\{banning\}|invitation|invitations/\{code\})$|_id\}/games$"
)
WRITES = [route for route in TABLE if route not in READS and not ENDING.search(route)]


@pytest.mark.parametrize(
    "routes",
    [
        pytest.param(READS, id="GET"),
        pytest.param([route for route in WRITES if "/admin" in route], id="the console"),
        pytest.param([route for route in WRITES if "/admin" not in route], id="other writes"),
        *(pytest.param([route], id=route) for route in TABLE if route not in READS + WRITES),
    ],
)
def test_a_route_lets_in_whom_it_should_and_does_not_depend_on_face_down_cards(
    site, database_kind, monkeypatch, routes
):
    site.wait_for_solver()
    world = World(site, monkeypatch, swapped=False)
    # Which cards an answer holds does not depend on the database.
    other_world = World(site, monkeypatch, swapped=True) if database_kind == "sqlite" else None
    for route in routes:
        answers = world.answers(route)
        statuses = {role: status for role, (status, _) in answers.items()}
        assert statuses == {role: TABLE[route].of(role) for role in answers}, route
        assert not other_world or other_world.answers(route) == answers, route


@pytest.mark.any_database
def test_on_a_site_by_invitation_nobody_is_let_in_and_players_notice_nothing(site, monkeypatch):
    world = World(site, monkeypatch, swapped=False)
    as_usual = {route: world.answer(route, "member")[0] for route in READS}
    with site.set_to(sign_up="invite"):
        assert {route: world.answer(route, "member")[0] for route in READS} == as_usual
        for route, expected in TABLE.items():
            status, text = world.answer(route, "nobody")
            assert status == (expected.nobody if route in OPEN_TO_STRANGERS or "/admin" in route else 401), (
                route
            )
            assert not re.search(r"Owner …|Rival|Ours|\bCup", text), route


@pytest.mark.parametrize("ended", [False, True], ids=["live", "final"])
def test_to_outsiders_a_leagues_round_and_its_games_are_as_any_unknown_id(site, monkeypatch, ended):
    world = World(site, monkeypatch, swapped=False)
    site.now += ended * HOUR
    hidden = {"contest_id": world.open_round, "game_id": world.game_in_round}
    unknown = {name: "a" * len(value) for name, value in hidden.items()}
    for route in TABLE:
        if "{contest_id}" in route or "{game_id}" in route:
            for role in ("nobody", "stranger"):
                assert world.answer(route, role, **hidden) == world.answer(route, role, **unknown), route
    assert world.answer("GET /api/v1/games/{game_id}/record", "member", **hidden)[0] == (
        200 if ended else 403
    )
    assert "Rival" in world.answer("GET /contests/{contest_id}", "member", **hidden)[1]


@pytest.mark.any_database
@pytest.mark.usefixtures("luck_is_worked_out")
def test_hints_reports_and_luck_do_not_depend_on_face_down_cards(site, monkeypatch):
    """The table's game is ranked and unfinished, so it has none of these."""
    site.wait_for_expert()
    seen = []
    for swapped in (False, True):
        world = World(site, monkeypatch, swapped=swapped)
        owner, contest = world.callers["owner"], world.values["contest_id"]
        report = owner.report(owner.play(owner.enter(contest, 200), "deal", "resign"))
        practice = owner.play(owner.enter(contest), "deal", "undo")
        hints = [owner.get(f"/games/{practice['id']}/hint", idea=idea) for idea in range(2)]
        site.now += LUCK_DELAY
        site.wait_for_jobs()
        seen.append(
            (report["decisions"], report, hints[0]["chance"], hints, owner.leaderboard(contest)["me"]["luck"])
        )
    assert all(seen[0])
    assert seen[0] == seen[1]


@pytest.mark.parametrize("route", ["GET /api/v1/games/{game_id}/record", "GET /api/v1/me/export"])
@pytest.mark.any_database
def test_the_swap_would_show_if_the_cards_were_given_away(site, monkeypatch, route):
    worlds = [World(site, monkeypatch, swapped=swapped) for swapped in (False, True)]
    with site.database(writing=True) as connection:
        contests = [world.values["contest_id"] for world in worlds]
        connection.execute(
            update(tables.contests).where(tables.contests.c.id.in_(contests)).values(is_final=True)
        )
        for world, contest in zip(worlds, contests, strict=True):
            # Only the cards may differ, and not the seeds.
            stored = {"seed": None, "layout": world.layout.text}
            connection.execute(update(games).where(games.c.contest_id == contest).values(stored))
    assert worlds[0].answers(route)["owner"] != worlds[1].answers(route)["owner"]
