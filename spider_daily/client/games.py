"""The client's methods for dealing, playing and looking back."""

import re
from collections.abc import Iterable, Iterator
from random import Random
from typing import Literal

from spider_daily.client.connection import Connection, segment
from spider_daily.client.models import Analysis, Batch, Frame, Game, Hint, Move, Record, Report, Review, Rules
from spider_daily.game import Strategy, View, opening_view, run_strategy, view_after
from spider_daily.rules.actions import Action, parse_action
from spider_daily.rules.positions import Column, Position
from spider_daily.rules.records import read_mode

_COMMAND_ROUTES = {"deal": "deal-stock", "undo": "undo", "redo": "redo", "resign": "resign"}
_BATCH_SIZE = 500


class GameMethods(Connection):
    def deal(
        self,
        variant: str = "spider",
        suits: int = 4,
        *,
        seed: str | int | None = None,
        winnable: bool = False,
        difficulty: Literal["easy", "medium", "hard"] | None = None,
        rules: Rules | None = None,
    ) -> Game:
        body = {
            "variant": variant,
            "suits": suits,
            "seed": seed,
            "winnable": winnable,
            "difficulty": difficulty,
            "rules": rules and rules.model_dump(),
        }
        return Game.model_validate(self.request("POST", "/games", body))

    def open_record(self, record: Record | str | bytes) -> Game:
        """A new game at the end of a record, or of a record file's content."""
        text = record.model_dump_json() if isinstance(record, Record) else record
        content = text.encode() if isinstance(text, str) else text
        return Game.model_validate(self.request("POST", "/games/import", content))

    def branch(self, game_id: str, moves: int = 0) -> Game:
        """A new game from the point after `moves` actions."""
        return Game.model_validate(
            self.request("POST", f"/games/{segment(game_id)}/branch", {"moves": moves})
        )

    def game(self, game_id: str) -> Game:
        return Game.model_validate(self.request("GET", f"/games/{segment(game_id)}"))

    def games(self) -> Iterator[Game]:
        """All your games, newest first."""
        return map(Game.model_validate, self._pages("/games", "games", {}))

    def play(self, game: Game, action: Move | Action | str) -> Game:
        """One of `game.legal_moves`, a move as text (`3>7:2`), `deal`, `undo`, `redo` or `resign`."""
        body: dict[str, int] = {"version": game.version}
        if move := re.fullmatch(r"([0-9])>([0-9]):([0-9]+)", str(action)):
            route = "move"
            body |= zip(("from", "to", "count"), map(int, move.groups()), strict=True)
        elif not (route := _COMMAND_ROUTES.get(str(action), "")):
            raise ValueError(f"{action!r} is not an action")
        return Game.model_validate(self.request("POST", f"/games/{game.id}/{route}", body, repeatable=True))

    def play_all(self, game: Game, actions: Iterable[Move | Action | str]) -> Batch:
        """Any number of actions, 500 a request, as far as the first that is refused."""
        texts, played, refusal = [str(action) for action in actions], 0, None
        while played < len(texts) and not refusal:
            body = {"actions": texts[played : played + _BATCH_SIZE], "version": game.version}
            answer = self.request("POST", f"/games/{game.id}/actions", body, repeatable=True)
            played, refusal = played + answer.pop("played"), answer.pop("refusal")
            game = Game.model_validate(answer)
        return Batch(game=game, played=played, refusal=refusal)

    def view(self, game: Game) -> View:
        """What a strategy is handed: all that you have seen of `game`."""
        first, *later = self.replay(game.id)
        rules = {"undo": game.rules.undo, "deal_on_empty": game.rules.deal_on_empty}
        view = opening_view(read_mode(game.variant, game.suits, rules), _position(first))
        for frame in later[: game.moves]:
            view = view_after(view, parse_action(str(frame.action)), _position(frame))
        return view

    def play_out(self, game: Game, strategy: Strategy) -> Game:
        """Let `strategy` play until it wins, or else resign. If it raises or loops, the game stays open."""
        if game.finished:
            return game
        view = self.view(game)

        def play(action: Action) -> View:
            nonlocal game, view
            # An illegal action raises the same `Refusal` as it would with no server.
            view.sample(Random(0)).play(action)
            game = self.play(game, action)
            view = view_after(view, action, _position(game))
            return view

        run_strategy(strategy, view, play)
        return game if game.finished else self.play(game, "resign")

    def hint(self, game: Game) -> str | None:
        """The action alone; `advice` has the rest."""
        action: str | None = self.request("GET", f"/games/{game.id}/hint")["action"]
        return action

    def advice(self, game: Game, idea: int = 0) -> Hint:
        """A hint with its line, reason and chance. `idea` 1 is the next best, and so on."""
        return Hint.model_validate(self.request("GET", f"/games/{game.id}/hint", query={"idea": idea}))

    def report(self, game_id: str, *, unfinished: bool = False) -> Report:
        """How well a finished game was played, or with `unfinished` an opened record so far. It waits for it."""
        path, query = f"/games/{segment(game_id)}/report", {"unfinished": unfinished or None}
        return Report.model_validate(self.request("GET", path, query=query))

    def analysis(self, game_id: str) -> Analysis:
        """Whether the solver, which sees every card, wins from here."""
        path = f"/games/{segment(game_id)}/analysis"
        return Analysis.model_validate(self.request("POST", path, repeatable=True))

    def review(self, game_id: str) -> Review:
        """The last point from which the solver wins."""
        return Review.model_validate(
            self.request("POST", f"/games/{segment(game_id)}/review", repeatable=True)
        )

    def record(self, game_id: str) -> Record:
        return Record.model_validate(self.request("GET", f"/games/{segment(game_id)}/record"))

    def replay(self, game_id: str) -> Iterator[Frame]:
        """The opening, and the table after each action."""
        return map(Frame.model_validate, self._frames(f"/games/{segment(game_id)}/replay", {}))


def _position(table: Frame | Game) -> Position:
    columns = tuple(Column(column.hidden, tuple(column.cards)) for column in table.columns)
    return Position(columns, table.stock_rows, "".join(table.completed))
