"""Every other copy of the rules, held to `spider_daily.rules` on the same seeded tables of every mode.

Each copy is read through a function that takes the tables and gives, for each, the copy's outcomes: the plays that
it would make, and the columns that it expects after them. An outcome has several plays only where the expert moves
a mixed sequence as one step.
"""

import json
import random
import re
from collections.abc import Callable
from typing import NamedTuple

import pytest

from app.play.games.views import rule_flags
from spider_daily.rules.actions import Command, Move, parse_play
from spider_daily.rules.cards import RANKS, SUITS
from spider_daily.rules.history import replay
from spider_daily.rules.modes import MODES
from spider_daily.rules.positions import Column, can_deal, legal_moves, sequence_size
from spider_daily.rules.records import read_record
from spider_daily.rules.seeds import layout_for
from spider_daily.rules.steps import advance, preview
from spider_daily.strategies import lookahead, lookahead_costs
from spider_engine.expert.grading import all_shown
from spider_engine.expert.kernels.chance import GLANCE
from spider_engine.expert.kernels.search import search
from spider_engine.expert.lines import single_moves
from spider_engine.expert.player import Expert
from spider_engine.expert.sight import Shown
from spider_engine.solver.attempts import OpenTable, SearchMemory
from spider_engine.solver.budget import Budget
from spider_engine.solver.kernels.exhaustive import explore
from spider_engine.solver.kernels.memory import DEAL, EMPTY
from spider_engine.solver.styles import Style
from tests.scripts.node import SCRIPTS, run_in_node
from tests.support.deals import EASY, EASY_WIN, PROOFS


def legal_plays(mode, position):
    return legal_moves(mode, position) + [Command.DEAL] * can_deal(mode, position)


def tables_of(mode):
    """Tables of a won game, which has runs and empty columns: before runs leave, and after random plays."""
    dice = random.Random(mode.slug)
    proof = PROOFS.get(mode.ordinary) or PROOFS[MODES[f"spider-{mode.suits}"]]
    layout, win = layout_for(proof.seed, mode.suits), proof.solution
    if mode.suits == 1 and mode.undo:  # This one's last deal removes four runs.
        layout, win = read_record(EASY).layout, map(parse_play, EASY_WIN)
    steps = list(replay(mode, layout, win))
    positions = [state.position for state, _ in steps[:-1]]
    before_runs = [
        position for position, (_, entry) in zip(positions, steps[1:], strict=True) if entry.step.removed
    ]
    for position in [before_runs[0], dice.choice(before_runs)]:
        yield OpenTable(mode, layout, position)
    for position in dice.sample(positions, 10):
        for _ in range(dice.randrange(4)):
            if plays := legal_plays(mode, position):
                position, _ = advance(mode, layout, position, dice.choice(plays))
        yield OpenTable(mode, layout, position)


@pytest.fixture(scope="module")
def tables():
    return [table for mode in MODES.values() for table in tables_of(mode) if not table.position.won]


def in_the_browser(tables):
    given = [
        {
            "flags": rule_flags(table.mode),
            "layout": re.findall("..", table.layout.text),
            "position": table.position._asdict()
            | {"columns": [each._asdict() for each in table.position.columns]},
        }
        for table in tables
    ]
    for outcomes in json.loads(run_in_node(SCRIPTS / "outcomes.js", given)):
        yield [
            ([parse_play(play)], [Column(each["hidden"], tuple(each["cards"])) for each in columns])
            for play, columns in outcomes
        ]


def in_a_preview(tables):
    for table in tables:
        moves = legal_moves(table.mode, table.position)
        yield [([move], preview(table.position, [move]).columns) for move in moves]


def in_house_player_2(tables):
    def column(codes):
        cards = codes.lstrip(b"\xff")
        return Column(len(codes) - len(cards), cards_of(cards, SUITS))

    for table in tables:
        appraiser = lookahead_costs.Appraiser(table.mode, table.position)
        start = lookahead_costs.table_of(table.position)
        moves = lookahead._moves([appraiser[each] for each in start], appraiser.must_fill)
        yield [([Move(*move)], [*map(column, lookahead._after(appraiser, start, move))]) for move in moves]


def cards_of(codes, suits):
    return tuple(RANKS[code % 16 - 1] + suits[code // 16] for code in codes)


def in_the_solvers_proof(tables):
    memory = SearchMemory()
    for table in tables:
        memory._begin(table, Style(), nodes=1000, to_beat=99)
        explore(memory._memory, 1)
        yield solvers_first_plays(memory)


def in_the_solvers_beam(tables):
    memory = SearchMemory()
    for table in tables:
        memory.beam(table, Style(width=200, per_shape=100, patience=1), Budget(0.002, clock=lambda: 0))
        yield solvers_first_plays(memory)


def solvers_first_plays(memory):
    piles, nodes = memory._space["piles"], memory._space["nodes"][: memory.nodes_kept]

    def column(number):
        hidden, cards = int(piles["hidden"][number]), ()
        while number != EMPTY:
            _, number, _, rank, suit, run, _, _, hidden_beneath = piles[number].item()
            if hidden_beneath < hidden:
                break
            cards = tuple(each + SUITS[suit] for each in RANKS[rank - 1 : rank - 1 + run][::-1]) + cards
        return Column(hidden, cards)

    return [
        ([Command.DEAL if count == DEAL else Move(source, target, count)], [*map(column, columns)])
        for columns, _, _, source, target, count, _ in nodes[nodes["parent"] == 0].tolist()
    ]


def in_the_experts_search(tables):
    expert = Expert()
    piles = expert._memory["columns"]["pile"][0]
    for table in tables:
        expert.set_game(table.mode, table.position, Shown())
        expert._root[:], expert._memory["ends_per_aim"] = expert._encode(table.position), 1
        search(expert._memory, 0, 0)
        nodes = expert._nodes[1 : expert._memory["node_count"][0]]
        yield [
            (
                single_moves(table.mode, table.position, Move(*node["move"].item()[:3])),
                experts_columns(expert, piles[node["columns"]]),
            )
            for node in nodes[nodes["parent"] == 0]
        ]


def in_the_experts_sampling(tables):
    """It lists no plays of its own: it turns and deals the cards after those of a line."""
    expert = Expert()
    for table in tables:
        expert.set_game(table.mode, table.position, all_shown(table.layout))
        outcomes = []
        for play in legal_plays(table.mode, table.position):
            expert.sampled(expert.line_of(table.position, [play]), 1, GLANCE)
            outcomes.append(([play], experts_columns(expert, expert._memory["root"]["piles"][0])))
        yield outcomes


def experts_columns(expert, piles):
    return [
        Column(hidden, cards_of(cards[:size].tolist(), expert._suits))
        for hidden, size, cards in piles.tolist()
    ]


def is_deal(position, play):
    return play is Command.DEAL


def is_deal_or_splits_a_run(position, play):
    if is_deal(position, play):
        return True
    cards = position.columns[play.source].cards
    return sequence_size(cards[: len(cards) - play.count + 1], any_suits=False) > 1


class Copy(NamedTuple):
    outcomes: Callable
    turns_cards: bool
    may_leave_out: Callable = lambda position, play: False
    merges_equal_tables: bool = False
    """Of plays that give the same columns in any order, it may keep only one."""


COPIES = [
    Copy(in_the_browser, turns_cards=True),
    Copy(in_a_preview, turns_cards=False, may_leave_out=is_deal),
    Copy(
        in_house_player_2, turns_cards=False, may_leave_out=is_deal_or_splits_a_run, merges_equal_tables=True
    ),
    Copy(in_the_solvers_proof, turns_cards=True, merges_equal_tables=True),
    Copy(
        in_the_solvers_beam, turns_cards=True, may_leave_out=is_deal_or_splits_a_run, merges_equal_tables=True
    ),
    Copy(
        in_the_experts_search,
        turns_cards=False,
        may_leave_out=is_deal_or_splits_a_run,
        merges_equal_tables=True,
    ),
    Copy(in_the_experts_sampling, turns_cards=True),
]


def by_the_rules(table, plays, turns_cards):
    """The columns after the plays, or the rules' `Refusal`."""
    position = table.position
    for play in plays:
        position, _ = advance(table.mode, table.layout, position, play)
    return [
        after if turns_cards or after.hidden == before.hidden else Column(before.hidden, ())
        for before, after in zip(table.position.columns, position.columns, strict=True)
    ]


@pytest.mark.parametrize("copy", COPIES, ids=lambda copy: copy.outcomes.__name__)
def test_a_copy_of_the_rules_allows_the_same_plays_and_reaches_the_same_tables(copy, tables):
    for table, outcomes in zip(tables, copy.outcomes(tables), strict=True):
        where = f"{table.mode.slug} {table.position.to_text()}"
        for plays, columns in outcomes:
            assert list(columns) == by_the_rules(table, plays, copy.turns_cards), (where, plays)

        reached = [sorted(table.position.columns), *(sorted(columns) for _, columns in outcomes)]
        if copy.merges_equal_tables and [Column(0, ())] * 10 in reached:
            continue  # A search ends at its first win.
        offered = [plays for plays, _ in outcomes]
        for play in legal_plays(table.mode, table.position):
            if [play] not in offered and not copy.may_leave_out(table.position, play):
                assert copy.merges_equal_tables, (where, play)
                assert sorted(by_the_rules(table, [play], copy.turns_cards)) in reached, (where, play)


def test_the_tables_have_every_kind_of_play(tables):
    kinds = set()
    for table in tables:
        has_empty_column = Column(0, ()) in table.position.columns
        for play in legal_plays(table.mode, table.position):
            _, step = advance(table.mode, table.layout, table.position, play)
            facts = {
                "removes": step.removed,
                "turns": step.turned,
                "beside an empty column": has_empty_column,
            }
            kinds |= {(play is Command.DEAL, name) for name, holds in facts.items() if holds}
    assert kinds >= {
        (False, "removes"),
        (False, "turns"),
        (True, "removes"),
        (True, "beside an empty column"),
    }
