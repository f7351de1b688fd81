"""Whether a move or a deal is allowed, and if not, why, in a player's words."""

from app.rules.actions import Move
from app.rules.cards import RANK_OF, Card, label
from app.rules.errors import Refusal
from app.rules.layouts import COLUMNS
from app.rules.positions import Position, group_size
from app.rules.variants import BLACK_WIDOW, Variant

_RANK_NAMES = ("", "", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king")


def fullest_move(variant: Variant, position: Position, source: int, target: int) -> Move:
    """The move with the most cards; where none is legal, the one that the player most likely meant."""
    cards, onto = position.columns[source].cards, position.columns[target].cards
    if cards and onto:
        needed = RANK_OF[onto[-1]] - RANK_OF[cards[-1]]
        if 0 < needed <= group_size(BLACK_WIDOW, cards):
            return Move(source, target, needed)
    return Move(source, target, max(1, group_size(variant, cards)))


def check_move(variant: Variant, position: Position, move: Move) -> None:
    if move.source == move.target:
        raise Refusal("illegal_move", "Choose another column: the cards are already there.", (move.source,))
    cards, onto = position.columns[move.source].cards, position.columns[move.target].cards
    if reason := _why_not_lifted(variant, cards, move):
        raise Refusal("illegal_move", reason, (move.source,))
    if onto and (reason := _why_not_placed(cards[-move.count], onto[-1])):
        raise Refusal("illegal_move", reason, (move.source, move.target))


def check_deal(position: Position) -> None:
    if not position.stock_rows:
        raise Refusal("stock_empty", "The stock is empty: all five rows have been dealt.")
    empty = tuple(index for index, column in enumerate(position.columns) if not column.cards)
    if not empty:
        return
    on_table = position.hidden + sum(len(column.cards) for column in position.columns)
    if on_table < COLUMNS:
        detail = (
            f"A deal needs a card in each of the ten columns, and the table has only {on_table}. "
            "This is a dead end: only undo helps."
        )
    else:
        *others, last = (str(index + 1) for index in empty)
        names = f"columns {', '.join(others)} and {last}" if others else f"column {last}"
        detail = f"Fill {names} before dealing."
    raise Refusal("empty_column", detail, empty)


def _why_not_lifted(variant: Variant, cards: tuple[Card, ...], move: Move) -> str | None:
    if not cards:
        return f"Column {move.source + 1} is empty."
    if not 0 < move.count <= len(cards):
        return f"Column {move.source + 1} has only {len(cards)} face-up card{'s' if len(cards) > 1 else ''}."
    size = group_size(variant, cards)
    if move.count <= size:
        return None
    lower, upper = cards[-size - 1], cards[-size]
    fault = "are different suits" if RANK_OF[lower] == RANK_OF[upper] + 1 else "are not in sequence"
    return f"The {label(upper)} and {label(lower)} {fault}, so they cannot move together."


def _why_not_placed(card: Card, onto: Card) -> str | None:
    if RANK_OF[onto] == RANK_OF[card] + 1:
        return None
    if card[0] == "K":
        return f"The {label(card)} cannot go on the {label(onto)}: a king goes only to an empty column."
    if onto[0] == "A":
        return f"The {label(card)} cannot go on the {label(onto)}: nothing goes on an ace."
    wanted = _RANK_NAMES[RANK_OF[card] + 1]
    return f"The {label(card)} cannot go on the {label(onto)}: it needs any {wanted}, or an empty column."
