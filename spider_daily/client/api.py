import re
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any, Self
from urllib.parse import quote

import httpx

from spider_daily.client.models import Contest, Entry, Game, Move, Player, Record, Rules
from spider_daily.client.transport import send

_COMMAND_ROUTES = {"deal": "deal-stock", "undo": "undo", "redo": "redo", "resign": "resign"}
_PAGE_SIZE = 100


class Client:
    """One player's connection to a server.

    A call waits out `Retry-After`, and a restart of the server, for up to `patience` seconds.
    It raises `ApiError` for a refusal and `httpx.TransportError` for a server that stays away.
    """

    def __init__(self, url: str, token: str | None = None, *, patience: float = 90) -> None:
        self.token = token
        self.patience = patience
        self._http = httpx.Client(base_url=f"{url.rstrip('/')}/api/v1", timeout=60)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def request(
        self,
        method: str,
        path: str,
        body: Mapping[str, Any] | None = None,
        *,
        query: Mapping[str, Any] | None = None,
        repeatable: bool = False,
    ) -> Any:
        """Any route under `/api/v1`. `repeatable` says that a write does no harm if it arrives twice."""
        request = self._http.build_request(
            method,
            path,
            json=None if body is None else _given(body),
            params=_given(query or {}),
            headers={"Authorization": f"Bearer {self.token}"} if self.token else {},
        )
        return send(self._http, request, repeatable=repeatable or method == "GET", patience=self.patience)

    def register(self, name: str | None = None, kind: str = "bot") -> Player:
        """Become a new player. Keep `token` to be the same one next time."""
        answer = self.request("POST", "/players", {"name": name, "kind": kind})
        self.token = answer.pop("token")
        return Player.model_validate(answer)

    def me(self) -> Player:
        return Player.model_validate(self.request("GET", "/me"))

    def deal(
        self,
        variant: str = "spider",
        suits: int = 4,
        *,
        seed: str | int | None = None,
        winnable: bool = False,
        rules: Rules | None = None,
    ) -> Game:
        body = {
            "variant": variant,
            "suits": suits,
            "seed": seed,
            "winnable": winnable,
            "rules": rules and rules.model_dump(),
        }
        return Game.model_validate(self.request("POST", "/games", body))

    def game(self, game_id: str) -> Game:
        return Game.model_validate(self.request("GET", f"/games/{_segment(game_id)}"))

    def games(self) -> Iterator[Game]:
        """All your games, newest first."""
        return map(Game.model_validate, self._pages("/games", "games", {}))

    def play(self, game: Game, action: Move | str) -> Game:
        """One of `game.legal_moves`, a move as text (`3>7:2`), `deal`, `undo`, `redo` or `resign`."""
        body: dict[str, int] = {"version": game.version}
        if move := re.fullmatch(r"([0-9])>([0-9]):([0-9]+)", str(action)):
            route = "move"
            body |= zip(("from", "to", "count"), map(int, move.groups()), strict=True)
        elif not (route := _COMMAND_ROUTES.get(str(action), "")):
            raise ValueError(f"{action!r} is not an action")
        return Game.model_validate(self.request("POST", f"/games/{game.id}/{route}", body, repeatable=True))

    def hint(self, game: Game) -> str | None:
        action: str | None = self.request("GET", f"/games/{game.id}/hint")["action"]
        return action

    def record(self, game_id: str) -> Record:
        return Record.model_validate(self.request("GET", f"/games/{_segment(game_id)}/record"))

    def dailies(self, day: date | None = None) -> list[Contest]:
        """Spider with 1, 2 and 4 suits, then Black Widow."""
        return [
            Contest.model_validate(each)
            for each in self.request("GET", "/daily", query={"date": day})["contests"]
        ]

    def challenge(
        self,
        variant: str = "spider",
        suits: int = 4,
        duration_s: int | None = None,
        *,
        rules: Rules | None = None,
    ) -> Contest:
        body = {
            "variant": variant,
            "suits": suits,
            "duration_s": duration_s,
            "rules": rules and rules.model_dump(),
        }
        return Contest.model_validate(self.request("POST", "/contests", body))

    def contest(self, contest_id: str) -> Contest:
        return Contest.model_validate(self.request("GET", f"/contests/{_segment(contest_id)}"))

    def enter(self, contest_id: str) -> Game:
        """Begin or resume your ranked game; after it, an unranked one on the same cards."""
        return Game.model_validate(
            self.request("POST", f"/contests/{_segment(contest_id)}/games", repeatable=True)
        )

    def leaderboard(self, contest_id: str, kind: str = "human", *, undo: bool = True) -> Iterator[Entry]:
        """The whole board, fetched a page at a time as you read on."""
        path = f"/contests/{_segment(contest_id)}/leaderboard"
        return map(Entry.model_validate, self._pages(path, "entries", {"kind": kind, "undo": undo}))

    def own_entry(self, contest_id: str) -> Entry | None:
        query = {"kind": self.me().kind, "limit": 1}
        entry = self.request("GET", f"/contests/{_segment(contest_id)}/leaderboard", query=query)["me"]
        return Entry.model_validate(entry) if entry else None

    def _pages(self, path: str, field: str, query: Mapping[str, Any]) -> Iterator[Any]:
        cursor = None
        while True:
            page = self.request("GET", path, query={**query, "limit": _PAGE_SIZE, "cursor": cursor})
            yield from page[field]
            if not (cursor := page["next"]):
                return


def _given(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _segment(identifier: str) -> str:
    return quote(identifier, safe="")
