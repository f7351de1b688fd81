"""For each principle, a few sentences and a small table with two lines: one that follows it, and one that tempts."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate

from spider_daily.messages import Phrase
from spider_daily.rules.actions import Play, parse_play
from spider_daily.rules.cards import DECK_SIZE, RUN_OF, deck
from spider_daily.rules.layouts import COLUMNS, Layout
from spider_daily.rules.modes import MODES
from spider_daily.rules.positions import Column, Position
from spider_daily.rules.steps import advance
from spider_engine.expert.coaching.tables import Course, course_of

MODE = MODES["spider-2"]
_STOCK_ROWS, _COMPLETED = 4, "S"
# The columns that a lesson does not draw end in a king, which has nowhere to go and takes only a queen.
_KINGS = ("KH", "KS", "KH", "KS", "KH", "KS", "KH")


@dataclass(frozen=True, slots=True)
class Lesson:
    text: Phrase
    columns: tuple[str, ...]
    """The first ones, bottom card first. `?` is a face-down card."""
    better: str
    other: str
    gain: Phrase
    """What the better line has achieved."""

    @property
    def start(self) -> Position:
        drawn = [Column(text.count("?"), tuple(text.replace("?", "").split())) for text in self.columns]
        rest = COLUMNS - len(drawn)
        on_table = DECK_SIZE - COLUMNS * _STOCK_ROWS - sum(len(RUN_OF[suit]) for suit in _COMPLETED)
        hidden = on_table - rest - sum(column.hidden + len(column.cards) for column in drawn)
        kings = [Column((hidden + index) // rest, (_KINGS[index],)) for index in range(rest)]
        return Position((*drawn, *kings), _STOCK_ROWS, _COMPLETED)

    def course(self, line: str) -> Course:
        return course_of(MODE, self.start, _plays(line))

    def tables(self, line: str) -> list[Position]:
        """The start, and the table after each play by the rules, with its new cards."""
        layout = self.layout()
        return list(
            accumulate(
                _plays(line), lambda table, play: advance(MODE, layout, table, play)[0], initial=self.start
            )
        )

    def layout(self) -> Layout:
        """The cards that are not face up, spread over the hidden places and the stock."""
        start = self.start
        shown = [card for _, cards in start.columns for card in cards]
        shown += [card for suit in _COMPLETED for card in RUN_OF[suit]]
        # Jacks and queens first, so that the cards which get turned take no part in the lesson.
        left = sorted((Counter(deck("SH")) - Counter(shown)).elements(), key=lambda card: card[0] not in "JQ")
        turned_next = [
            (hidden - 1) * COLUMNS + index for index, (hidden, _) in enumerate(start.columns) if hidden
        ]
        cards = dict(zip(turned_next, left, strict=False))
        others = iter([*left[len(turned_next) :], *shown])
        stock_first = sorted(range(DECK_SIZE), key=lambda place: place < DECK_SIZE - COLUMNS * _STOCK_ROWS)
        cards |= {place: next(others) for place in stock_first if place not in cards}
        return Layout.of([cards[place] for place in range(DECK_SIZE)])


def _plays(line: str) -> list[Play]:
    return [parse_play(play) for play in line.split()]


LESSONS = {
    "complete_runs": Lesson(
        Phrase(
            "complete_runs_lesson",
            "A run takes thirteen cards off the table, and often leaves a column empty. Its parts may lie "
            "in several columns and under other cards, so it is easy to miss. When all thirteen ranks of a "
            "suit are face up, work out whether they can be brought together.",
        ),
        ("KS QS JS TS 9S 8S", "?? 9H 7S 6S 5S 4S", "?? 6H 3S 2S AS 8H", "??? 7H", "??? 9H"),
        better="2>4:1 1>0:4 2>0:3",
        other="3>0:1",
        gain=Phrase("complete_runs_gain", "Thirteen cards are gone, and column 1 is empty."),
    ),
    "turn_before_dealing": Lesson(
        Phrase(
            "turn_before_dealing_lesson",
            "A deal puts a card on every column, and most moves that were open are gone. Each card that you "
            "turn first may bring more moves. Before you deal, look at every column, also those that take "
            "two or three moves to clear.",
        ),
        ("??? 8H 4S", "??? 5H", "??? 9S", "??? 2H"),
        better="0>1:1 0>2:1",
        other="deal",
        gain=Phrase("turn_before_dealing_gain", "One more card is face up, and the deal is still to come."),
    ),
    "tidy_before_dealing": Lesson(
        Phrase(
            "tidy_before_dealing_lesson",
            "After a deal, you have to dig down to everything again. Cards that are joined in suit then "
            "move in one go, while mixed ones move one at a time. So when no card can be turned, join what "
            "you can before you deal.",
        ),
        ("??? 8S 7H", "??? 2S 8H", "??? 5H 4S", "??? 2H 5S"),
        better="0>1:1 2>3:1 deal",
        other="deal",
        gain=Phrase("tidy_before_dealing_gain", "Two more pairs lie joined under the new row."),
    ),
    "win_a_column": Lesson(
        Phrase(
            "win_a_column_lesson",
            "An empty column takes any card, so it lets you sort other columns and dig deeper. A short "
            "column with no face-down cards is the cheapest to empty. Look for that before you use up the "
            "places that its cards need. When you use an empty column, try to get it back in the same line.",
        ),
        ("6H", "??? 7S", "??? 9H 6S", "??? 3H", "??? 4H"),
        better="0>1:1 3>4:1",
        other="2>1:1 3>4:1",
        gain=Phrase("win_a_column_gain", "A card is turned this way too, and column 1 is empty."),
    ),
    "look_first": Lesson(
        Phrase(
            "look_first_lesson",
            "A card that leaves the next higher rank can go back. One that leaves any other card cannot, "
            "and it uses up the place that it goes to. Turn a card first, and make such a move once you "
            "have seen whether the new card needs that place more.",
        ),
        ("??? 2S 6H", "??? 7S", "??? 9H", "??? TH"),
        better="2>3:1",
        other="0>1:1 2>3:1",
        gain=Phrase(
            "look_first_gain", "The same card is turned, and you can still choose what goes onto the 7."
        ),
    ),
    "build_in_suit": Lesson(
        Phrase(
            "build_in_suit_lesson",
            "Only cards of one suit make a run, and in Spider only they move together. A card on another "
            "suit has to be moved again some time. Where a card has two places to go, choose its own suit.",
        ),
        ("??? 7H", "??? 8S", "??? 8H"),
        better="0>2:1",
        other="0>1:1",
        gain=Phrase("build_in_suit_gain", "The 8 and the 7 now move as one."),
    ),
    "keep_moves_open": Lesson(
        Phrase(
            "keep_moves_open_lesson",
            "Every move covers one card and uncovers another. Of two lines that each turn a card, choose "
            "the one that leaves you more to do afterwards. Then you depend less on the new card, and the "
            "deal can wait.",
        ),
        ("??? 6H", "??? 8S 7S", "??? 7S", "??? 8H"),
        better="0>1:1",
        other="0>2:1",
        gain=Phrase("keep_moves_open_gain", "The other 7 can still go onto the 8, and turn a second card."),
    ),
    "short_way": Lesson(
        Phrase(
            "short_way_lesson",
            "Wins are ranked by their moves. A card that goes to one place and then to another costs two "
            "moves, where one may have done. Plan the line to its end, and send each card straight to where "
            "it will stay.",
        ),
        ("??? 9H 4S 3S", "??? 5H", "??? 5S", "??? TH", "??? 4H"),
        better="0>2:2 0>3:1",
        other="0>4:1 0>2:1 4>2:1 0>3:1",
        gain=Phrase("short_way_gain", "The very same table, in two moves where the other way took four."),
    ),
}
