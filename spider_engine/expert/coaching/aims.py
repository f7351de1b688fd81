"""What a whole line achieves, and how many moves that takes."""

from collections import Counter

from spider_daily.messages import Message, Phrase
from spider_daily.rules.cards import Card
from spider_daily.rules.layouts import COLUMNS
from spider_engine.expert.coaching.tables import Course, breaks, joins, sequences
from spider_engine.expert.lines import empty_columns

NOTABLE_SEQUENCE = 5
"""With one suit nearly every move joins cards, so a shorter sequence is no news."""

SUIT_NAMES = {
    "S": Phrase("idea_spades", "spades"),
    "H": Phrase("idea_hearts", "hearts"),
    "D": Phrase("idea_diamonds", "diamonds"),
    "C": Phrase("idea_clubs", "clubs"),
}

DEAD_END = Phrase("idea_dead_end", "No move leads to a new card or a run.")

_WITH_COST = Phrase("aim_with_cost", "%(aim)s, in %(count)s move.", "%(aim)s, in %(count)s moves.")
_WINS = Phrase("aim_wins", "Wins the game")
_COMPLETES = Phrase("aim_completes_run", "Completes run %(number)s of 8")
_COMPLETES_SUIT = Phrase("aim_completes_suit", "Completes run %(number)s of 8, in %(suit)s")
_TURNS = Phrase(
    "aim_turns",
    "Turns the last face-down card in column %(column)s",
    "Turns one of the %(count)s face-down cards in column %(column)s",
)
_DEALS = Phrase("aim_deals", "Brings ten new cards and leaves %(left)s in the stock")
_DEALS_LAST = Phrase("aim_deals_last", "Brings the last ten cards from the stock")

# What a line does on the way. `ending` is one of the two that follow these.
_EMPTIES = Phrase("aim_empties", "Empties column %(column)s and %(ending)s")
_BUILDS = Phrase("aim_builds", "Builds a sequence of %(size)s cards and %(ending)s")
_BUILDS_SUIT = Phrase("aim_builds_suit", "Builds a sequence of %(size)s %(suit)s and %(ending)s")
_FILLS = Phrase(
    "aim_fills", "Fills column %(columns)s and %(ending)s", "Fills columns %(columns)s and %(ending)s"
)
_ORDERS = Phrase("aim_orders", "Puts more cards in order and %(ending)s")
_UNCOVERS = Phrase("aim_uncovers", "Moves cards off column %(column)s and %(ending)s")
_THEN_TURNS = Phrase(
    "aim_then_turns",
    "turns the last face-down card in column %(column)s",
    "turns one of the %(count)s face-down cards in column %(column)s",
)
_THEN_DEALS = Phrase("aim_then_deals", "then deals")


def aim_of(course: Course) -> Message:
    """The line must end as a hint's does: with a run, a turned card or a deal."""
    return _WITH_COST(aim=_achievement(course), count=len(course.plays))


def _achievement(course: Course) -> Message:
    end = course.end
    if end.won:
        return _WINS()
    if course.removes_run:
        if course.mode.suits == 1:
            return _COMPLETES(number=len(end.completed))
        return _COMPLETES_SUIT(number=len(end.completed), suit=SUIT_NAMES[end.completed[-1]]())
    if (column := course.turned_column) is not None:
        turn = {"column": column, "count": end.columns[column].hidden}
        return _on_the_way(course, _THEN_TURNS(**turn)) or _TURNS(**turn)
    if not (first := next(course.moves(), None)):
        return _DEALS(left=COLUMNS * (end.stock_rows - 1)) if end.stock_rows > 1 else _DEALS_LAST()
    if gain := _on_the_way(course, _THEN_DEALS()):
        return gain
    if breaks(end) < breaks(course.start):
        return _ORDERS(ending=_THEN_DEALS())
    return _UNCOVERS(column=first[1].source, ending=_THEN_DEALS())


def _on_the_way(course: Course, ending: Message) -> Message | None:
    start, end = course.start, course.end
    empty, were_empty = set(empty_columns(end)), set(empty_columns(start))
    if len(empty) > len(were_empty):
        return _EMPTIES(column=min(empty - were_empty), ending=ending)
    built = _built(course)
    # Filled columns are worth naming, unless a deal needed them filled and the line also built a sequence.
    if len(empty) < len(were_empty) and not (course.deals and built):
        filled = sorted(were_empty - empty)
        return _FILLS(columns=filled, count=len(filled), ending=ending)
    if not built:
        return None
    if course.mode.suits > 1:
        return _BUILDS_SUIT(size=len(built), suit=SUIT_NAMES[built[0][1]](), ending=ending)
    return _BUILDS(size=len(built), ending=ending) if course.deals or len(built) >= NOTABLE_SEQUENCE else None


def _built(course: Course) -> tuple[Card, ...]:
    """The longest new sequence, if the line joins more than it parts, or parts only shorter ones."""
    before, after = Counter(sequences(course.start)), Counter(sequences(course.end))
    longest, parted = (max(each, key=len, default=()) for each in (after - before, before - after))
    return longest if joins(course.end) > joins(course.start) or len(longest) > len(parted) else ()
