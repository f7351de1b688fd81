"""What the OpenAPI description says beyond the routes' own types: an introduction, errors and examples."""

from functools import cache
from typing import Any

import orjson
from fastapi import FastAPI, Request, Response

from app.core.threads import run_in_thread

DESCRIPTION = """
The server keeps the face-down cards and judges every move.

1. `POST /api/v1/players` with `{"kind": "bot"}` gives a token. Send it as `Authorization: Bearer TOKEN`
   (on this page: **Authorize**).
2. `POST /api/v1/games` deals a free game. For a ranked one, take an id from `GET /api/v1/daily` and
   `POST /api/v1/contests/{contest_id}/games`.
3. Post one of the game's `legal_moves`, with its `version`, to `/api/v1/games/{game_id}/move`, or post to
   `/deal-stock`. Every action answers with the whole game.
4. Go on until `status` is `won`, or `/resign`. Then read the contest's `/leaderboard?kind=bot`.

A card is a rank (`A23456789TJQK`) and a suit (`SHDC`): `TH`. Columns are 0 to 9, bottom card first. As text, an
action is `3>7:2` (two cards from column 3 to column 7), `deal`, `undo` or `redo`. Times are RFC 3339, in UTC.
An error's `detail` is written for players, so it alone counts columns from 1.

An error is `application/problem+json` with a stable `code`, and changes nothing. After a 429 or a 503, wait for
`Retry-After`. An action sent again with the same `version` is played once, so it is always safe to retry.
An unknown field is an error.
"""


_PLAYER = {"id": "k3v5q2m7xw4r6t2a", "name": "Ada", "kind": "bot"}
_GUEST = {"has_password": False, "sso": False, "invited": False, "operator": False}
_RULES = {"undo": True, "deal_on_empty": False}
_GAME_ID = "b6n2h4c7yd3s5f2e"
_ENTRY = {
    "rank": 1, "player": _PLAYER, "game": _GAME_ID, "won": True, "runs": 8, "hidden": 0, "moves": 131,
    "undos": 2, "elapsed_ms": 402113, "score": 1169, "points": 170, "luck": 0.004, "marked": False,
}  # fmt: skip
_STANDING = {"rank": 1, "player": _PLAYER, "points": 655, "dailies": 5, "wins": 3, "marked": False}
EXAMPLES: dict[str, dict[str, Any]] = {
    "PlayerWithToken": {**_PLAYER, **_GUEST, "token": "sd_…"},
    "Player": {**_PLAYER, **_GUEST},
    "GameView": {
        "id": _GAME_ID, "owner": "k3x7q2m5w4n6b2vd", "variant": "spider", "suits": 4, "status": "playing", "version": 0,
        "rules": _RULES, "flags": {**_RULES, "moves_mixed_groups": False},
        "columns": [
            {"hidden": 5 if column < 4 else 4, "cards": [card]}
            for column, card in enumerate(["8C", "4D", "8S", "9C", "JD", "9D", "QH", "QS", "4C", "QC"])
        ],
        "stock_rows": 5, "completed": [], "moves": 0, "score": 500, "elapsed_ms": 0,
        "can_deal": True, "can_undo": False, "can_redo": False,
        "legal_moves": [
            {"from": source, "to": target, "count": 1}
            for source, target in [(0, 3), (0, 5), (2, 3), (2, 5), (4, 6), (4, 7), (4, 9)]
        ],
        "last_action": None, "undos": 0, "seed": "spider", "contest": None, "ranked": False, "par": None,
        "deadline": None, "secret": False, "assisted": False, "origin": "dealt", "idle_ms": 0,
        "started_at": "2026-12-25T09:30:00Z",
    },
    "ContestView": {
        "id": "2026-12-25-spider-2", "kind": "daily", "title": "Spider, 2 suits", "variant": "spider", "suits": 2,
        "rules": _RULES, "day": "2026-12-25", "state": "open", "opens_at": "2026-12-25T00:00:00Z",
        "closes_at": "2026-12-26T00:00:00Z", "final_at": "2026-12-26T01:00:00Z", "commitment": "5e" * 32,
        "par": 118, "seed": None, "solution": None, "rematch": None, "entry": None, "house": [],
        "host": None, "tournament": None, "card_points": 1, "open_rematch": None, "goals": [], "medal": None,
    },
    "Leaderboard": {
        "total": 1, "next": None, "me": None, "entries": [_ENTRY], "house": [],
        "percentile": None, "share": None,
    },
    "Standings": {"period": "2026-W52", "total": 1, "next": None, "me": _STANDING, "entries": [_STANDING]},
}  # fmt: skip


class DescribedAPI(FastAPI):
    def setup(self) -> None:
        """FastAPI's own route would hold every request up while it first makes the description."""
        as_json = cache(lambda: orjson.dumps(self.openapi()))

        async def describe(_: Request) -> Response:
            return Response(await run_in_thread(as_json), media_type="application/json")

        self.add_route("/openapi.json", describe, include_in_schema=False)

    def openapi(self) -> dict[str, Any]:
        description = super().openapi()
        schemas = description["components"]["schemas"]
        for name, example in EXAMPLES.items():
            schemas[name]["examples"] = [example]
        return description
