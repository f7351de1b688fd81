"""One game of self-play, made into examples by TD(λ). Only training imports this.

Most of the noise in a target is the luck of the next card. The network's outlook without search measures that
luck, and its mean is cheap to find, so it serves as a control variate: the target keeps its mean and loses most of
its variance.
"""

from typing import Annotated, Protocol

from spider_engine.compiler import inlined, inner, kernel
from spider_engine.expert.kernels.bits import copy
from spider_engine.expert.kernels.chance import (
    GLANCE,
    expect,
    list_unseen,
    random_below,
    reveal,
    root_outlook,
)
from spider_engine.expert.kernels.features import runs_removed
from spider_engine.expert.kernels.learning import Example
from spider_engine.expert.kernels.memory import (
    COLUMNS,
    NOTHING_NEW,
    RUNS_TO_WIN,
    STOCK_ROWS,
    Memory,
    Outlook,
    Space,
    Table,
)
from spider_engine.expert.kernels.nodes import write_table
from spider_engine.expert.kernels.outlooks import (
    add_outlook,
    final_outlook,
    node_outlook,
    searched_outlook,
    set_outlook,
    step_back,
)
from spider_engine.expert.kernels.search import search

MOST_DECISIONS = 64
"""Each turns one of 44 cards, removes one of 8 runs or deals one of 5 rows."""
GLANCES = 26
EXTRA_DEALS = 3
"""Deals are few and decide much, so each is tried with other cards too."""
PATIENCE = 2000


class Decision(Protocol):
    start: Table
    midway: Table
    end: Table
    deals: bool
    moves: int
    best: Outlook
    """At the start with the best line, whether or not it was played."""
    played: Outlook
    """The network's own for `end`."""
    correction: Outlook
    """What to add to the outlook of the next decision to take out the luck of the cards in between."""


class Game(Protocol):
    # Settings.
    budget: int
    trace_decay: float
    explores_in: int
    """One decision in this many plays a line other than the best."""
    window: int
    """The size of the ring buffer of examples."""

    # Results.
    example_count: int
    decision_count: int
    moves: int
    won: bool
    decisions: Annotated[list[Decision], MOST_DECISIONS]

    # Scratch.
    searched: Outlook
    glanced: Outlook
    target: Outlook
    surprise: Outlook


@inlined
def remember(game: Game, examples: list[Example], table: Table, deals: bool, target: Outlook) -> None:
    example = examples[game.example_count % game.window]
    copy(example.table, table)
    copy(example.target, target)
    example.deals = deals
    game.example_count += 1


@inner
def draw(space: Space, table: Table, deals: bool) -> None:
    unseen = list_unseen(space, table)
    reveal(space, table, deals, unseen, random_below(space, max(unseen, 1)))


@inner
def decide(space: Space, game: Game, decision: Decision) -> None:
    best = space.ends[0]
    copy(decision.best, game.searched)
    number, deals = best.node, best.deals
    if random_below(space, game.explores_in) == 0:
        # Sometimes a random node is played, so that the network also knows the tables that weaker players reach.
        other = space.ends[random_below(space, min(space.end_count, 4))]
        number, deals = other.node, other.deals
        stray = random_below(space, space.node_count)
        if random_below(space, 3) == 0 and space.nodes[stray].event != NOTHING_NEW:
            number, deals = stray, False
    node = space.nodes[number]
    decision.deals, decision.moves = deals, node.moves
    node_outlook(space, node, deals, decision.played)
    game.moves += node.moves + deals
    copy(decision.start, space.root)
    write_table(space, node, decision.end)
    while number and (space.nodes[number].event != NOTHING_NEW or random_below(space, 2)):
        number = space.nodes[number].parent
    write_table(space, space.nodes[number], decision.midway)


@inner
def learn_backwards(space: Space, game: Game, examples: list[Example]) -> None:
    target, surprise = game.target, game.surprise
    final_outlook(space.root, target)
    if not game.won:
        remember(game, examples, space.root, False, target)
    for index in range(game.decision_count - 1, -1, -1):
        decision = game.decisions[index]
        add_outlook(target, decision.correction, 1.0)
        if runs_removed(decision.end) < RUNS_TO_WIN:
            for _ in range(1 + decision.deals):
                remember(game, examples, decision.end, decision.deals, target)
        copy(surprise, target)
        add_outlook(surprise, decision.played, -1.0)
        step_back(space, surprise, decision.moves, decision.deals)
        copy(target, decision.best)
        add_outlook(target, surprise, game.trace_decay)
        if random_below(space, 4):
            remember(
                game, examples, decision.start if random_below(space, 4) else decision.midway, False, target
            )


@inner
def add_search_gain(space: Space, game: Game, decision: Decision, share: float) -> None:
    """Add a share of what the last search found beyond the network's own outlook for its root."""
    node_outlook(space, space.nodes[0], False, game.glanced)
    add_outlook(decision.correction, game.searched, share)
    add_outlook(decision.correction, game.glanced, -share)


@kernel
def play_game(memory: Memory, games: list[Game], tables: list[Table], examples: list[Example]) -> None:
    """`tables` is scratch. The cards come from `random`, each when it is first seen."""
    space, game, table = memory[0], games[0], tables[0]
    for column in range(COLUMNS):
        table.piles[column].hidden, table.piles[column].size = 6 if column < 4 else 5, 0
    for suit in range(4):
        table.removed[suit] = 0
    table.stock_rows = STOCK_ROWS
    draw(space, table, False)
    game.decision_count = game.moves = 0
    share = 0.0

    while runs_removed(space.root) < RUNS_TO_WIN:
        search(memory, game.budget, PATIENCE)
        searched_outlook(space, game.searched)
        if game.decision_count:
            last = game.decisions[game.decision_count - 1]
            add_search_gain(space, game, last, share)
            add_outlook(last.correction, game.searched, -1.0)
        if not space.end_count:
            break
        decision = game.decisions[game.decision_count]
        game.decision_count += 1
        decide(space, game, decision)
        copy(table, decision.end)
        seed = random_below(space, 1 << 30)
        expect(memory, tables, decision.deals, GLANCES, GLANCE, seed)
        copy(decision.correction, space.outlook)
        extra = EXTRA_DEALS * decision.deals
        share = 1 / (1 + extra)
        for _ in range(extra):
            draw(space, table, True)
            root_outlook(memory, game.budget, game.searched)
            add_search_gain(space, game, decision, share)
            remember(game, examples, space.root, False, game.searched)
        draw(space, table, decision.deals)

    game.won = runs_removed(space.root) == RUNS_TO_WIN
    if game.won:
        set_outlook(game.decisions[game.decision_count - 1].correction, 0.0, 0.0, 0.0)
    learn_backwards(space, game, examples)
