"""Whether a move or a deal is allowed, and if not, why."""

from spider_daily.messages import Message
from spider_daily.rules import reasons
from spider_daily.rules.actions import Move
from spider_daily.rules.cards import RANK_OF, Card
from spider_daily.rules.errors import Refusal
from spider_daily.rules.layouts import COLUMNS
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position, can_deal, group_size, sequence_size

_NEEDS_COURT_CARD = {"T": reasons.NEEDS_JACK, "J": reasons.NEEDS_QUEEN, "Q": reasons.NEEDS_KING}


def fullest_move(mode: Mode, position: Position, source: int, target: int) -> Move:
    """The move with the most cards; where none is legal, the one that the player most likely meant."""
    cards, onto = position.columns[source].cards, position.columns[target].cards
    if cards and onto:
        needed = RANK_OF[onto[-1]] - RANK_OF[cards[-1]]
        if 0 < needed <= sequence_size(cards, any_suits=True):
            return Move(source, target, needed)
    return Move(source, target, max(1, group_size(mode, cards)))


def check_move(mode: Mode, position: Position, move: Move) -> None:
    if move.source == move.target:
        raise Refusal("illegal_move", reasons.SAME_COLUMN(), (move.source,))
    cards, onto = position.columns[move.source].cards, position.columns[move.target].cards
    if message := _why_not_lifted(mode, cards, move):
        raise Refusal("illegal_move", message, (move.source,))
    if onto and (message := _why_not_placed(cards[-move.count], onto[-1])):
        raise Refusal("illegal_move", message, (move.source, move.target))


def check_deal(mode: Mode, position: Position) -> None:
    if can_deal(mode, position):
        return
    if not position.stock_rows:
        raise Refusal("stock_empty", reasons.STOCK_EMPTY())
    empty = tuple(index for index, column in enumerate(position.columns) if not column.cards)
    if position.on_table < COLUMNS:
        dead_end = reasons.DEAD_END if mode.undo else reasons.DEAD_END_WITHOUT_UNDO
        raise Refusal("empty_column", dead_end(count=position.on_table), empty)
    raise Refusal("empty_column", reasons.FILL_COLUMNS(columns=empty, count=len(empty)), empty)


def _why_not_lifted(mode: Mode, cards: tuple[Card, ...], move: Move) -> Message | None:
    if not cards:
        return reasons.COLUMN_IS_EMPTY(column=move.source)
    if not 0 < move.count <= len(cards):
        return reasons.TOO_FEW_CARDS(column=move.source, count=len(cards))
    size = group_size(mode, cards[-move.count :])
    if move.count <= size:
        return None
    lower, upper = cards[-size - 1], cards[-size]
    phrase = reasons.DIFFERENT_SUITS if RANK_OF[lower] == RANK_OF[upper] + 1 else reasons.NOT_IN_SEQUENCE
    return phrase(upper_card=upper, lower_card=lower)


def _why_not_placed(card: Card, onto: Card) -> Message | None:
    if RANK_OF[onto] == RANK_OF[card] + 1:
        return None
    if card[0] == "K":
        return reasons.KING_ON_CARD(card=card, onto_card=onto)
    if onto[0] == "A":
        return reasons.CARD_ON_ACE(card=card, onto_card=onto)
    if phrase := _NEEDS_COURT_CARD.get(card[0]):
        return phrase(card=card, onto_card=onto)
    return reasons.NEEDS_NUMBER(card=card, onto_card=onto, rank=RANK_OF[card] + 1)
