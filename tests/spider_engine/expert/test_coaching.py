"""Every claim of the coach's, checked against lines played by the rules with each card tracked by itself."""

import random
import re
from itertools import pairwise, permutations

import pytest

from spider_daily.messages import Message, label
from spider_daily.rules.actions import Command, Move, parse_play
from spider_daily.rules.cards import RANK_OF, RUN_OF, deck
from spider_daily.rules.modes import MODES, mode_of
from spider_daily.rules.positions import can_deal, legal_moves
from spider_daily.rules.steps import advance
from spider_engine.expert.coaching.aims import aim_of
from spider_engine.expert.coaching.comparisons import compare
from spider_engine.expert.coaching.lessons import LESSONS, MODE
from spider_engine.expert.coaching.principles import PRINCIPLES, separating
from spider_engine.expert.coaching.steps import steps_of
from spider_engine.expert.coaching.tables import course_of
from spider_engine.expert.obvious import obvious_line
from spider_engine.expert.sight import Shown, ends_stretch, seen_game, stretches
from tests.spider_daily.rules.tables import SPIDER_4, run, table
from tests.spider_engine.expert.games import quick_game

SAMPLED_MODES = [
    *(MODES[slug] for slug in ("spider-1", "spider-2", "spider-4", "black-widow-4")),
    mode_of("spider", 2, deal_on_empty=True),
]
SUIT_WORDS = {"spades": "S", "hearts": "H", "diamonds": "D", "clubs": "C"}
COURT = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


class Replayed:
    """A line played by the rules. `piles` follow its face-up cards, each with a number of its own."""

    def __init__(self, mode, layout, start, plays):
        self.mode, self.plays, self.tables = mode, plays, [start]
        piles = [
            [(card, 100 * column + depth) for depth, card in enumerate(cards)]
            for column, (_, cards) in enumerate(start.columns)
        ]
        self.moved, self.covered, self.uncovered = [], [], []
        for play in plays:
            self.tables.append(advance(mode, layout, self.tables[-1], play)[0])
            if isinstance(play, Move):
                source, target = piles[play.source], piles[play.target]
                self.moved.append(source[-play.count :])
                self.covered.append(target[-1] if target else None)
                del source[-play.count :]
                target += self.moved[-1]
                self.uncovered.append(source[-1] if source else None)
        self.start, self.deals = start, plays[-1] is Command.DEAL
        # Before the new cards come.
        self.piles = [[card for card, _ in pile] for pile in piles]
        self.removed = len(self.tables[len(self.moved)].completed) > len(start.completed)
        if self.removed:
            del self.piles[plays[-1].target][-13:]
        self.turned = [
            column for column, pile in enumerate(self.piles) if not pile and start.columns[column].hidden
        ]
        self.empty = [
            column for column, pile in enumerate(self.piles) if not pile and column not in self.turned
        ]
        self.were_empty = [column for column, (_, cards) in enumerate(start.columns) if not cards]

    def name(self, card):
        return label(card) if self.mode.suits > 1 else COURT.get(card[0], str(RANK_OF[card]))

    def facts(self, index):
        """API.md's table of purposes."""
        play, (before, after) = self.plays[index], self.tables[index : index + 2]
        if play is Command.DEAL:
            return {"deal": True}
        base, covered, uncovered = self.moved[index][0], self.covered[index], self.uncovered[index]
        later = self.moved[index + 1 :]
        taken_by = next((cards for cards in later if base in cards), None)
        return {
            "run": len(after.completed) > len(before.completed),
            "turn": after.columns[play.source].hidden < before.columns[play.source].hidden,
            "empty": not after.columns[play.source].cards,
            "join": covered and covered[0][1] == base[0][1],
            "park": taken_by and taken_by[0] == base,
            "free": uncovered
            and (any(uncovered in cards for cards in later) or uncovered in self.covered[index + 1 :]),
            "fill": not covered and self.deals and not self.mode.deal_on_empty,
            "order": covered,
            "uncover": uncovered,
        }


def suited(lower, upper):
    return lower[1] == upper[1] and RANK_OF[lower] == RANK_OF[upper] + 1


def sequences_in(pile):
    found = []
    for card in pile:
        if found and suited(found[-1][-1], card):
            found[-1].append(card)
        else:
            found.append([card])
    return found


def count_pairs(piles, holds):
    return sum(holds(lower, upper) for pile in piles for lower, upper in pairwise(pile))


def out_of_order(lower, upper):
    return RANK_OF[lower] != RANK_OF[upper] + 1


def random_line(mode, layout, start, dice):
    plays, position = [], start
    while len(plays) < 8:
        choices = [*legal_moves(mode, position), *[Command.DEAL] * can_deal(mode, position)]
        if not choices:
            break
        plays.append(dice.choice(choices))
        position, _ = advance(mode, layout, position, plays[-1])
        if ends_stretch(start, position):
            return tuple(plays)
    return ()


@pytest.fixture(scope="module")
def tables(expert):
    """For each table of a game in each mode, the expert's, the obvious and random lines. Then the lessons'."""
    dice, found = random.Random(1), []
    for mode in SAMPLED_MODES:
        record = quick_game(expert, mode, "coaching")
        for stretch in stretches(seen_game(record)):
            expert.set_game(mode, stretch.start, Shown())
            lines = [expert.plays(line) for line in expert.lines(stretch.start, 20, per_aim=1, margin=1)[:4]]
            lines.append(obvious_line(mode, stretch.start))
            lines += [random_line(mode, record.layout, stretch.start, dice) for _ in range(3)]
            found.append([Replayed(mode, record.layout, stretch.start, line) for line in lines if line])
    for lesson in LESSONS.values():
        lines = (lesson.course(line).plays for line in (lesson.better, lesson.other))
        found.append([Replayed(MODE, lesson.layout(), lesson.start, line) for line in lines])
    return found


def course(line):
    return course_of(line.mode, line.start, line.plays)


def claims_of_step(line, index):
    """Each sentence that a step may have, filled in from the replay, with whether it is true."""
    play, facts = line.plays[index], line.facts(index)
    if play is Command.DEAL:
        rows = line.start.stock_rows
        return {"Deal the last row.": rows == 1, f"Deal one of the {rows} rows that are left.": rows > 1}
    covered, uncovered = line.covered[index], line.uncovered[index]
    card, source = line.name(line.moved[index][0][0]), play.source + 1
    place = f"on the {line.name(covered[0])} in" if covered else "in empty"
    move = f"the {card} {place} column {play.target + 1}"
    beneath = line.name(uncovered[0]) if uncovered else ""
    frees = f"This frees the {beneath} in column {source}."
    lying = line.tables[index].columns[play.target].cards
    size = (
        len(sequences_in(lying)[-1] + sequences_in([each for each, _ in line.moved[index]])[0])
        if lying
        else 0
    )
    just_freed = (
        index and line.uncovered[index - 1] and line.uncovered[index - 1] in (covered, line.moved[index][-1])
    )
    return {
        f"Put {move}, which completes a run.": facts["run"],
        f"Put {move}, to turn a card in column {source}.": facts["turn"],
        f"Put {move}, which empties column {source}.": facts["empty"],
        f"Put {move}, to get column {source} back.": facts["empty"]
        and any(not each.columns[play.source].cards for each in line.tables[:index]),
        f"Put {move}, for a sequence of {size} cards.": facts["join"],
        f"Now {move.replace(' on ', ' can go on ')}, for a sequence of {size} cards.": facts["join"]
        and just_freed,
        f"Park {move} for now.": facts["park"],
        f"Park {move}. {frees}": facts["park"] and facts["free"],
        f"Put {move}. {frees}": facts["free"],
        f"Put {move}, since a deal needs every column filled.": facts["fill"],
        f"Put {move}: in order, though not in suit.": covered and not facts["join"],
        f"Put {move}, which uncovers the {beneath}.": uncovered,
    }


def test_every_step_has_the_first_purpose_that_is_true_and_a_true_sentence(tables):
    purposes, phrases = set(), set()
    for line in (line for lines in tables for line in lines):
        steps = steps_of(course(line))
        assert tuple(step.play for step in steps) == line.plays
        for index, step in enumerate(steps):
            assert step.purpose == next(purpose for purpose, holds in line.facts(index).items() if holds)
            assert claims_of_step(line, index).get(str(step.text)), (str(step.text), line.start, line.plays)
            purposes.add(step.purpose)
            phrases.add(step.text.phrase.name)
        assert all(str(first.text) != str(second.text) for first, second in pairwise(steps))
    assert (len(purposes), len(phrases)) == (10, 13)


def aim_holds(line, message):
    name, values = message.phrase.name, message.values
    column, before = values.get("column"), [cards for _, cards in line.start.columns]
    if not all(aim_holds(line, values[part]) for part in ("aim", "ending") if part in values):
        return False
    suit = SUIT_WORDS.get(str(values.get("suit")))
    match name.removeprefix("aim_"):
        case "with_cost":
            return values["count"] == len(line.plays)
        case "wins":
            return line.tables[-1].won
        case "completes_run" | "completes_suit":
            done = line.tables[-1].completed
            return line.removed and values["number"] == len(done) and suit in (None, done[-1])
        case "turns" | "then_turns":
            return column in line.turned and values["count"] == line.start.columns[column].hidden
        case "deals" | "deals_last":
            return line.deals and values.get("left", 0) == 10 * line.tables[-1].stock_rows
        case "then_deals":
            return line.deals
        case "empties":
            return column in line.empty and column not in line.were_empty
        case "fills":
            return all(each in line.were_empty and line.piles[each] for each in values["columns"])
        case "builds" | "builds_suit":
            now, were = (
                [each for pile in piles for each in sequences_in(pile)] for piles in (line.piles, before)
            )
            new = [each for each in now if now.count(each) > were.count(each)]
            return any(len(each) == values["size"] > 1 and suit in (None, each[0][1]) for each in new)
        case "orders":
            return count_pairs(line.piles, out_of_order) < count_pairs(before, out_of_order)
        case "uncovers":
            return any(play.source == column for play in line.plays[:-1])
    raise AssertionError(name)


def test_every_aim_is_true_and_gives_the_cost(tables):
    for line in (line for lines in tables for line in lines):
        aim = aim_of(course(line))
        assert aim_holds(line, aim), (str(aim), line.start, line.plays)
        assert re.search(rf", in {len(line.plays)} moves?\.$", str(aim))


def open_moves(line):
    """By pairing each top group that is out of order with a card of its own."""
    hosts = [RANK_OF[pile[-1]] for pile in line.piles if pile]
    found = 0
    for pile in filter(None, line.piles):
        size = 1
        while size < len(pile) and not out_of_order(pile[-size - 1], pile[-size]):
            size += 1
        movable = line.mode.variant.moves_mixed_groups or len(sequences_in(pile[-size:])) == 1
        if movable and RANK_OF[pile[-size]] + 1 in hosts:
            hosts.remove(RANK_OF[pile[-size]] + 1)
            found += 1
    return found


def final_moves(line):
    pairs = zip(line.moved, line.uncovered, strict=True)
    return sum(bool(beneath) and out_of_order(beneath[0], cards[0][0]) for cards, beneath in pairs)


def joins(line):
    return count_pairs(line.piles, suited)


def mixed(line):
    return count_pairs(line.piles, lambda lower, upper: not out_of_order(lower, upper)) - joins(line)


# What each principle's sentence says of the line that was played, beside the better one.
FAULTS = {
    "complete_runs": lambda better, other: better.removed and not other.removed,
    "turn_before_dealing": lambda better, other: better.turned and other.deals,
    "tidy_before_dealing": lambda better, other: other.deals and joins(better) > joins(other),
    "win_a_column": lambda better, other: len(better.empty) > len(other.empty),
    "look_first": lambda better, other: other.turned and final_moves(other) > final_moves(better),
    "build_in_suit": lambda better, other: joins(better) - mixed(better) > joins(other) - mixed(other),
    "keep_moves_open": lambda better, other: open_moves(other) < open_moves(better),
    "short_way": lambda better, other: len(better.plays) < len(other.plays) and better.turned == other.turned,
}


def test_a_principle_is_named_only_where_its_fault_is_true_of_the_other_line(tables):
    named = set()
    for lines in tables:
        for (better, ours), (other, theirs) in permutations([(line, course(line)) for line in lines], 2):
            if principle := separating(ours, theirs):
                assert FAULTS[principle.id](better, other), (
                    principle.id,
                    better.start,
                    better.plays,
                    other.plays,
                )
                assert not principle.test(theirs, ours)
                named.add(principle.id)
        assert not any(separating(course(line), course(line)) for line in lines)
    assert named == PRINCIPLES.keys() == FAULTS.keys()


def test_with_one_suit_nothing_names_a_suit(tables):
    said = []
    for lines in (lines for lines in tables if lines and lines[0].mode.suits == 1):
        for better, other in pairwise(map(course, lines)):
            made = compare(better, other)
            said += [made.reason, made.played.text, *(step.text for step in steps_of(better))]
            said += (
                [PRINCIPLES[made.principle].title(), PRINCIPLES[made.principle].advice()]
                if made.principle
                else []
            )
    assert len(said) > 500
    assert [text for text in map(str, said) if re.search("[♠♥♦♣]|suit|spade", text)] == []


def test_there_are_eight_to_twelve_principles_each_with_a_lesson():
    assert 8 <= len(PRINCIPLES) <= 12
    assert LESSONS.keys() == PRINCIPLES.keys()


@pytest.mark.parametrize("principle", LESSONS)
def test_a_lesson_plays_by_the_rules_and_shows_its_principle(principle):
    lesson = LESSONS[principle]
    better, other = lesson.course(lesson.better), lesson.course(lesson.other)
    assert (separating(better, other).id, separating(other, better)) == (principle, None)
    for line in lesson.better, lesson.other:
        *before, end = lesson.tables(line)
        assert [ends_stretch(lesson.start, each) for each in (*before, end)] == [False] * len(before) + [True]
        assert end.on_table + 10 * end.stock_rows + 13 * len(end.completed) == 104
        shown = [card for _, cards in end.columns for card in cards]
        shown += [card for suit in end.completed for card in RUN_OF[suit]]
        assert all(shown.count(card) <= deck("SH").count(card) for card in shown)


def line_on(drawn, plays, **stock):
    return course_of(SPIDER_4, table(*drawn, **stock)[1], [parse_play(play) for play in plays.split()])


@pytest.mark.parametrize(
    ("drawn", "line", "aim"),
    [
        (("[2C] 8H", "9S"), "0>1:1", "Turns the last face-down card in column 1, in 1 move."),
        (
            ("[2C] [2D] 8H", "9H"),
            "0>1:1",
            "Builds a sequence of 2 hearts and turns one of the 2 face-down cards in column 1, in 1 move.",
        ),
        (
            ("[2C] KH", ""),
            "0>1:1",
            "Fills column 2 and turns the last face-down card in column 1, in 1 move.",
        ),
        (
            ("7D 8H", "9S", "[2C] 6S"),
            "0>1:1 0>1:1 2>1:1",
            "Empties column 1 and turns the last face-down card in column 3, in 3 moves.",
        ),
        (("8H 7H", "TH 9H 8H"), "0>1:1 deal", "Builds a sequence of 4 hearts and then deals, in 2 moves."),
        (("2S 8H", ""), "0>1:1 deal", "Fills column 2 and then deals, in 2 moves."),
        (("2S 8H", "9S"), "0>1:1 deal", "Puts more cards in order and then deals, in 2 moves."),
        ((run("D", low="2"), "AD 4S", "5H"), "1>2:1 1>0:1", "Completes run 1 of 8, in diamonds, in 2 moves."),
    ],
)
def test_an_aim_says_the_most_telling_thing(drawn, line, aim):
    assert str(aim_of(line_on(drawn, line))) == aim


def test_the_key_move_is_the_one_that_makes_the_difference_and_not_one_that_both_lines_play():
    drawn = ("[2C] 2D 4H", "[2C] 5H", "[2C] 2D 8H", "[2C] 9H", "[2C] 9S", "[2C] JS", "[2C] QH")
    made = compare(line_on(drawn, "0>1:1 2>3:1 5>6:1"), line_on(drawn, "0>1:1 2>4:1 5>6:1"))
    assert (made.principle, made.key_move) == ("build_in_suit", 1)
    assert str(made.played.text) == "The 8♥ from column 3 went on the 9♠ in column 5."
    assert Message.from_json(made.reason.to_json()) == made.reason
