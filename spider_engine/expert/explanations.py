"""Why a line is worth playing, and what was wrong with another, in a player's words."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from spider_daily.messages import Message, Phrase
from spider_daily.rules.actions import Command, Play
from spider_daily.rules.cards import RANK_OF, SUITS
from spider_daily.rules.positions import Position
from spider_daily.rules.steps import preview
from spider_engine.expert.lines import empty_columns, turning_columns

_REACH = 12
"""The most moves that a player is expected to see ahead."""

_SUIT_NAMES = {
    "S": Phrase("idea_spades", "spades"),
    "H": Phrase("idea_hearts", "hearts"),
    "D": Phrase("idea_diamonds", "diamonds"),
    "C": Phrase("idea_clubs", "clubs"),
}

_WINS = Phrase("idea_wins", "Wins the game.", "Wins the game in %(count)s moves.")
_COMPLETES = Phrase(
    "idea_completes_run", "Completes a run of %(suit)s.", "Completes a run of %(suit)s in %(count)s moves."
)
_EMPTIES = Phrase(
    "idea_empties_column",
    "Empties column %(column)s, and then turns a card in column %(turned_column)s.",
    "Empties column %(column)s in %(count)s moves, and then turns a card in column %(turned_column)s.",
)
_JOINS_AND_TURNS = Phrase(
    "idea_joins_and_turns",
    "Joins your %(suit)s and turns a card in column %(column)s.",
    "Joins your %(suit)s and turns a card in column %(column)s, in %(count)s moves.",
)
_SPENDS = Phrase(
    "idea_spends_column",
    "Uses an empty column to turn a card in column %(column)s.",
    "Uses an empty column to turn a card in column %(column)s, in %(count)s moves.",
)
_TURNS = Phrase(
    "idea_turns_card",
    "Turns a card in column %(column)s.",
    "Turns a card in column %(column)s in %(count)s moves.",
)
_JOINS_BEFORE_DEAL = Phrase("idea_joins_before_deal", "Joins your %(suit)s before the deal.")
_FILLS = Phrase(
    "idea_fills_columns",
    "Fills the empty column, so that you can deal.",
    "Fills the %(count)s empty columns, so that you can deal.",
)
_ORDERS = Phrase("idea_orders_before_deal", "Puts more cards in order before the deal.")
_PREPARES = Phrase("idea_prepares_deal", "Leaves the columns easier to dig into after the deal.")
_DEALS = Phrase("idea_deals", "Deals a new row: nothing more is worth doing first.")

WON = Phrase("idea_won", "This game is won.")
DEAD_END = Phrase("idea_dead_end", "No move leads to a new card or a run.")
DEAD_END_WITH_UNDO = Phrase("idea_dead_end_with_undo", "No move leads to a new card or a run. Undo may help.")

SOUND = Phrase("verdict_sound", "No clearly better line was found.")
RESIGNED = Phrase("verdict_resigned", "The game ended here, with play still possible.")
_MISSED_RUN = Phrase("verdict_missed_run", "A run was within reach. The better line: %(idea)s")
_DISTANT_RUN = Phrase(
    "verdict_distant_run", "There was a way to a run, though a long one. The better line: %(idea)s"
)
_EARLY_RUN = Phrase(
    "verdict_early_run", "The run left the table at the wrong moment. The better line: %(idea)s"
)
_EARLY_DEAL = Phrase("verdict_early_deal", "The deal came too soon. The better line: %(idea)s")
_LATE_DEAL = Phrase("verdict_late_deal", "That card cost more than it was worth. The better line: %(idea)s")
_LOST_COLUMN = Phrase(
    "verdict_lost_column", "You could have had another empty column. The better line: %(idea)s"
)
_LOOSE_SUITS = Phrase(
    "verdict_loose_suits", "More cards could have been joined in suit. The better line: %(idea)s"
)
_WRONG_COLUMN = Phrase(
    "verdict_wrong_column", "Another column was the one to dig into. The better line: %(idea)s"
)
_WORSE_TABLE = Phrase(
    "verdict_worse_table", "This left the table harder to play on. The better line: %(idea)s"
)


def purpose(position: Position, plays: Sequence[Play]) -> Message:
    """The most telling thing that a line does."""
    end, count = preview(position, plays), len(plays)
    if end.won:
        return _WINS(count=count)
    if end.completed != position.completed:
        return _COMPLETES(suit=_SUIT_NAMES[end.completed[-1]](), count=count)
    gains = _joins(end) - _joins(position)
    suit = _SUIT_NAMES[max(SUITS, key=gains.__getitem__)]() if gains else None
    empty, were_empty = empty_columns(end), empty_columns(position)

    if plays[-1] is Command.DEAL:
        if count == 1:
            return _DEALS()
        if suit:
            return _JOINS_BEFORE_DEAL(suit=suit)
        if were_empty and not empty:
            return _FILLS(count=len(were_empty))
        return _ORDERS() if _breaks(end) < _breaks(position) else _PREPARES()

    [turned] = turning_columns(end)
    if len(empty) > len(were_empty):
        column = min(set(empty) - set(were_empty))
        last_used = max(
            moves for moves in range(count) if preview(position, plays[:moves]).columns[column].cards
        )
        return _EMPTIES(column=column, count=last_used + 1, turned_column=turned)
    if suit:
        return _JOINS_AND_TURNS(suit=suit, column=turned, count=count)
    return (_SPENDS if len(empty) < len(were_empty) else _TURNS)(column=turned, count=count)


def fault(position: Position, played: Sequence[Play], better: Sequence[Play]) -> Message:
    """The plainest way in which the line that was played falls short of the better one."""
    own, other = preview(position, played), preview(position, better)
    dealt, deals = Command.DEAL in played, Command.DEAL in better
    faults = (
        (len(own.completed) < len(other.completed), _MISSED_RUN if len(better) <= _REACH else _DISTANT_RUN),
        (len(own.completed) > len(other.completed), _EARLY_RUN),
        (dealt and not deals, _EARLY_DEAL),
        (deals and bool(turning_columns(own)), _LATE_DEAL),
        (len(empty_columns(own)) < len(empty_columns(other)), _LOST_COLUMN),
        (_joins(own).total() < _joins(other).total(), _LOOSE_SUITS),
        (turning_columns(own) not in ([], turning_columns(other)), _WRONG_COLUMN),
    )
    return next((phrase for holds, phrase in faults if holds), _WORSE_TABLE)(idea=purpose(position, better))


def _joins(position: Position) -> Counter[str]:
    """For each suit, the cards that lie on the next higher one."""
    pairs = (pair for _, cards in position.columns for pair in pairwise(cards))
    return Counter(
        upper[1] for lower, upper in pairs if RANK_OF[lower] == RANK_OF[upper] + 1 and lower[1] == upper[1]
    )


def _breaks(position: Position) -> int:
    pairs = (pair for _, cards in position.columns for pair in pairwise(cards))
    return sum(RANK_OF[lower] != RANK_OF[upper] + 1 for lower, upper in pairs)
