"""The OpenAPI description's introduction, and the one schema that no route returns by type."""

from typing import Any

from fastapi import FastAPI

from app.api.problems import ProblemDetails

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

An error is `application/problem+json` with a stable `code`, and changes nothing. After a 429 or a 503, wait for
`Retry-After`. An action sent again with the same `version` is played once, so it is always safe to retry.
An unknown field is an error.
"""


class DescribedAPI(FastAPI):
    def openapi(self) -> dict[str, Any]:
        description = super().openapi()
        description["components"]["schemas"].setdefault("ProblemDetails", ProblemDetails.model_json_schema())
        return description
