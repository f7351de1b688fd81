"""What each play of a line is for."""

from dataclasses import dataclass
from typing import Literal

from spider_daily.messages import Message, Phrase
from spider_daily.rules.actions import Move, Play
from spider_daily.rules.cards import Card
from spider_daily.rules.positions import sequence_size
from spider_engine.expert.coaching.names import card_name, place_name
from spider_engine.expert.coaching.tables import Course, top_card

Purpose = Literal["run", "turn", "empty", "join", "park", "free", "fill", "deal", "order", "uncover"]

_RUN = Phrase("step_run", "Put the %(card)s %(place)s, which completes a run.")
_TURN = Phrase("step_turn", "Put the %(card)s %(place)s, to turn a card in column %(column)s.")
_EMPTY = Phrase("step_empty", "Put the %(card)s %(place)s, which empties column %(column)s.")
_EMPTY_AGAIN = Phrase("step_empty_again", "Put the %(card)s %(place)s, to get column %(column)s back.")
_JOIN = Phrase("step_join", "Put the %(card)s %(place)s, for a sequence of %(size)s cards.")
_JOIN_FREED = Phrase(
    "step_join_freed", "Now the %(card)s can go %(place)s, for a sequence of %(size)s cards."
)
_PARK = Phrase("step_park", "Park the %(card)s %(place)s for now.")
_PARK_AND_FREE = Phrase(
    "step_park_and_free", "Park the %(card)s %(place)s. This frees the %(freed_card)s in column %(column)s."
)
_FREE = Phrase("step_free", "Put the %(card)s %(place)s. This frees the %(freed_card)s in column %(column)s.")
_FILL = Phrase("step_fill", "Put the %(card)s %(place)s, since a deal needs every column filled.")
_DEAL = Phrase("step_deal", "Deal the last row.", "Deal one of the %(count)s rows that are left.")
_ORDER = Phrase("step_order", "Put the %(card)s %(place)s: in order, though not in suit.")
_UNCOVER = Phrase("step_uncover", "Put the %(card)s %(place)s, which uncovers the %(uncovered_card)s.")

_PLAYED_MOVE = Phrase("played_move", "The %(card)s from column %(column)s went %(place)s.")
_PLAYED_DEAL = Phrase("played_deal", "A new row was dealt.")


@dataclass(frozen=True, slots=True)
class Step:
    play: Play
    purpose: Purpose
    text: Message


def steps_of(course: Course) -> tuple[Step, ...]:
    return tuple(step_of(course, index) for index in range(len(course.plays)))


def step_of(course: Course, index: int) -> Step:
    """The purpose is the first that holds, in the order of `Purpose`. The text may say more."""
    move, card = course.plays[index], course.moved_card(index)
    before, after = course.tables[index : index + 2]
    if not isinstance(move, Move) or not card:
        return Step(move, "deal", _DEAL(count=before.stock_rows))
    mode, covered, uncovered = course.mode, course.covered_card(index), top_card(after, move.source)

    def step(purpose: Purpose, phrase: Phrase, **values: Card | int | Message) -> Step:
        place = place_name(mode, move.target, covered)
        return Step(move, purpose, phrase(card=card_name(mode, card), place=place, **values))

    if after.completed != before.completed:
        return step("run", _RUN)
    if not uncovered:
        if after.columns[move.source].hidden:
            return step("turn", _TURN, column=move.source)
        was_empty = any(not table.columns[move.source].cards for table in course.tables[:index])
        return step("empty", _EMPTY_AGAIN if was_empty else _EMPTY, column=move.source)

    joins, parks = bool(covered and covered[1] == card[1]), _parks(course, index, move)
    if _frees(course, index, move):
        purpose: Purpose = "join" if joins else "park" if parks else "free"
        freed = card_name(mode, uncovered)
        return step(purpose, _PARK_AND_FREE if parks else _FREE, freed_card=freed, column=move.source)
    if parks:
        return step("join" if joins else "park", _PARK)
    if joins:
        phrase = _JOIN_FREED if _was_just_freed(course, index, move) else _JOIN
        return step("join", phrase, size=_joined_size(course, index, move))
    if covered:
        return step("order", _ORDER)
    if course.deals and not mode.deal_on_empty:
        return step("fill", _FILL)
    return step("uncover", _UNCOVER, uncovered_card=card_name(mode, uncovered))


def as_played(course: Course, index: int) -> Message:
    """A play as something that happened, with no claim about its purpose."""
    play, card = course.plays[index], course.moved_card(index)
    if not isinstance(play, Move) or not card:
        return _PLAYED_DEAL()
    place = place_name(course.mode, play.target, course.covered_card(index))
    return _PLAYED_MOVE(card=card_name(course.mode, card), column=play.source, place=place)


def _height(course: Course, index: int, column: int) -> int:
    """The column's face-up cards before the play at `index`."""
    return len(course.tables[index].columns[column].cards)


def _parks(course: Course, index: int, move: Move) -> bool:
    """Whether a later move lifts these cards off their new place, without the card beneath them."""
    place = _height(course, index, move.target)
    for later, other in course.moves():
        if later > index and (left := _height(course, later + 1, move.target)) <= place:
            return other.source == move.target and left == place
    return False


def _frees(course: Course, index: int, move: Move) -> bool:
    """Whether a later move takes the uncovered card or builds on it, as the next to touch its column must."""
    return any(
        move.source in (other.source, other.target) for later, other in course.moves() if later > index
    )


def _was_just_freed(course: Course, index: int, move: Move) -> bool:
    """Whether the move before uncovered one of its two cards."""
    earlier = course.plays[index - 1]
    return index > 0 and isinstance(earlier, Move) and earlier.source in (move.source, move.target)


def _joined_size(course: Course, index: int, move: Move) -> int:
    """Of the sequence in suit that the move lengthens. In Black Widow, other suits may lie on top of it."""
    cards = course.tables[index + 1].columns[move.target].cards
    while (size := sequence_size(cards, any_suits=False)) <= len(cards) - _height(course, index, move.target):
        cards = cards[:-size]
    return size
