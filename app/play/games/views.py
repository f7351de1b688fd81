"""What a player may see. Cards leave the server through `table_view` alone, and it is given no layout."""

from datetime import datetime
from typing import Literal

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from app.core.clock import Millis, as_datetime
from app.play.games.model import Game, Origin, Outcome
from spider_daily.rules.actions import Move
from spider_daily.rules.history import score
from spider_daily.rules.modes import Mode, SuitCount, VariantId
from spider_daily.rules.positions import Position, can_deal, legal_moves

Status = Literal["playing", "stuck"] | Outcome
# Typed dictionaries rather than models: every move builds one, and they need no validation.
_DOCUMENTED = ConfigDict(use_attribute_docstrings=True)

LegalMove = TypedDict("LegalMove", {"from": int, "to": int, "count": int})


@with_config(_DOCUMENTED)
class ColumnView(TypedDict):
    hidden: int
    """Face-down cards."""
    cards: tuple[str, ...]
    """Face-up cards, bottom card first, such as `TH` for the ten of hearts."""


@with_config(_DOCUMENTED)
class TableView(TypedDict):
    columns: list[ColumnView]
    stock_rows: int
    completed: list[str]
    """The suit of each removed run."""
    moves: int
    score: int
    elapsed_ms: int


class RulesView(TypedDict):
    undo: bool
    deal_on_empty: bool


class ModeView(TypedDict):
    variant: VariantId
    suits: SuitCount
    rules: RulesView


@with_config(_DOCUMENTED)
class RuleFlags(RulesView):
    """All that sets one game's rules apart from another's, so that a client need not know the variants."""

    moves_mixed_groups: bool
    """Cards that descend by one move together whatever their suits."""


@with_config(_DOCUMENTED)
class GameView(TableView, ModeView):
    id: str
    owner: str
    """The id of the player whose game it is."""
    flags: RuleFlags
    status: Status
    """`stuck`: no move and no deal, but resign, and undo if the game has it, still work."""
    version: int
    """Grows by one with each accepted action. Send it with the next one to make a retry safe."""
    can_deal: bool
    can_undo: bool
    can_redo: bool
    legal_moves: list[LegalMove]
    """Every count to every column. Empty in a finished game."""
    last_action: str | None
    undos: int
    seed: str | None
    """Null for a given layout, and until a contest is final."""
    contest: str | None
    ranked: bool
    par: int | None
    deadline: datetime | None
    """When a ranked game expires."""
    secret: bool
    """Its contest is not final, so there is no record, analysis or review yet."""
    assisted: bool
    """The solver's win was shown, so it does not count as won."""
    origin: Origin
    """`record`: from given cards. `restarted` and `branched`: from the start, or a later point, of an earlier game."""
    started_at: datetime
    idle_ms: int
    """Since the last action, while the game goes on. An unranked game counts up to two minutes of it."""


def mode_view(mode: Mode) -> ModeView:
    rules: RulesView = {"undo": mode.undo, "deal_on_empty": mode.deal_on_empty}
    return {"variant": mode.variant.id, "suits": mode.suits, "rules": rules}


def rule_flags(mode: Mode) -> RuleFlags:
    return {**mode_view(mode)["rules"], "moves_mixed_groups": mode.variant.moves_mixed_groups}


def move_view(move: Move) -> LegalMove:
    return {"from": move.source, "to": move.target, "count": move.count}


def table_view(position: Position, moves: int, elapsed_ms: int) -> TableView:
    return {
        "columns": [{"hidden": hidden, "cards": cards} for hidden, cards in position.columns],
        "stock_rows": position.stock_rows,
        "completed": list(position.completed),
        "moves": moves,
        "score": score(moves, len(position.completed)),
        "elapsed_ms": elapsed_ms,
    }


def status_of(game: Game, now: Millis) -> Status:
    mode, position = game.mode, game.state.position
    return game.outcome_at(now) or (
        "playing" if can_deal(mode, position) or legal_moves(mode, position) else "stuck"
    )


def game_view(game: Game, now: Millis) -> GameView:
    mode, state, position = game.mode, game.state, game.state.position
    outcome, secret, deadline = game.outcome_at(now), game.secret, game.deadline
    moves = [] if outcome else legal_moves(mode, position)
    may_deal = not outcome and can_deal(mode, position)
    clock_runs = game.ranked and not game.outcome
    return {
        "id": game.id,
        "owner": game.player_id,
        **mode_view(mode),
        "flags": rule_flags(mode),
        "status": outcome or ("playing" if moves or may_deal else "stuck"),
        "version": game.version,
        **table_view(
            position, state.moves, game.elapsed_if_acting_at(now) if clock_runs else game.elapsed_ms
        ),
        "can_deal": may_deal,
        "can_undo": not outcome and mode.undo and state.undo_top > 0,
        "can_redo": not outcome and state.redo_top > 0,
        "legal_moves": [move_view(move) for move in moves],
        "last_action": game.last_action,
        "undos": state.undos,
        "seed": None if secret else game.seed,
        "contest": game.contest_id,
        "ranked": game.ranked,
        "par": game.par,
        "deadline": None if deadline is None else as_datetime(deadline),
        "secret": secret,
        "assisted": bool(game.assisted),
        "origin": game.origin,
        "started_at": as_datetime(game.started_at),
        "idle_ms": 0 if outcome else max(0, now - game.acted_at),
    }
