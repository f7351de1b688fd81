"""Averaging over the cards that could come. To a player, every unseen card is as likely as any other."""

from spider_engine.compiler import as_hash, inlined, inner, kernel
from spider_engine.expert.kernels.bits import GOLDEN, copy, scramble
from spider_engine.expert.kernels.ends import final_value
from spider_engine.expert.kernels.features import count_visible, runs_removed
from spider_engine.expert.kernels.memory import (
    COLUMNS,
    MOST_HIDDEN,
    RUN_LENGTH,
    RUNS_TO_WIN,
    SUIT_SHIFT,
    Memory,
    Outlook,
    Pile,
    Space,
    Table,
)
from spider_engine.expert.kernels.nodes import start_search, write_table
from spider_engine.expert.kernels.outlooks import (
    add_outlook,
    final_outlook,
    node_outlook,
    searched_outlook,
    set_outlook,
)
from spider_engine.expert.kernels.search import search

GLANCE = 0
"""The search budget that means no search: the network's own value of the table."""
PATIENCE_PER_BUDGET = 12


@inlined
def random_below(space: Space, limit: int) -> int:
    space.random += GOLDEN
    return int(scramble(space.random) >> as_hash(33)) % limit


@inner
def list_unseen(space: Space, table: Table) -> int:
    """Fill `space.unseen` by rank, and return how many there are."""
    count_visible(space, table)
    for column in range(COLUMNS):
        for depth in range(table.piles[column].hidden):
            space.visible[space.known_hidden[MOST_HIDDEN * column + depth]] += 1
    for index in range(COLUMNS * table.stock_rows):
        space.visible[space.known_stock[index]] += 1
    count = 0
    for rank in range(1, RUN_LENGTH + 1):
        for suit in range(space.suits):
            card = (suit << SUIT_SHIFT) + rank
            for _ in range(RUNS_TO_WIN // space.suits - table.removed[suit] - space.visible[card]):
                space.unseen[count] = card
                count += 1
    return count


@inlined
def lay_card(space: Space, pile: Pile, known: int, left: int) -> int:
    """Put the known card on the pile, or else one of the first `left` in `space.drawn`. Returns how many remain."""
    card = known
    if not known:
        place = random_below(space, left) if space.first_draw < 0 else space.first_draw
        left -= 1
        card, space.drawn[place], space.first_draw = space.drawn[place], space.drawn[left], -1
    pile.cards[pile.size] = card
    pile.size += 1
    return left


@inner
def reveal(space: Space, table: Table, deals: bool, unseen: int, first: int) -> bool:
    """Make `space.root` the table after its new cards, of which the first unknown one is `space.unseen[first]`.

    Returns whether any card was unknown.
    """
    root, left = space.root, unseen
    copy(root, table)
    for index in range(unseen):
        space.drawn[index] = space.unseen[index]
    space.first_draw = first
    root.stock_rows -= deals
    for column in range(COLUMNS):
        pile = root.piles[column]
        if deals:
            left = lay_card(space, pile, space.known_stock[COLUMNS * root.stock_rows + column], left)
            run, top = 1, pile.cards[pile.size - 1]
            while run < pile.size and pile.cards[pile.size - 1 - run] == top + run:
                run += 1
            if run == RUN_LENGTH:
                root.removed[top >> SUIT_SHIFT] += 1
                pile.size -= RUN_LENGTH
        if pile.hidden and not pile.size:
            pile.hidden -= 1
            left = lay_card(space, pile, space.known_hidden[MOST_HIDDEN * column + pile.hidden], left)
    return left < unseen


@kernel
def glance(memory: Memory, deals: bool) -> None:
    """Set `outlook` to the network's own for `root`, as it stands or about to be dealt on."""
    space = memory[0]
    start_search(space, 1)
    node_outlook(space, space.nodes[0], deals, space.outlook)


@inner
def root_outlook(memory: Memory, budget: int, outlook: Outlook) -> None:
    """Of `root`, with the best line that a search of this budget finds."""
    space = memory[0]
    if runs_removed(space.root) == RUNS_TO_WIN:
        final_outlook(space.root, outlook)
    elif budget == GLANCE:
        start_search(space, 1)
        node_outlook(space, space.nodes[0], False, outlook)
    else:
        search(memory, budget, PATIENCE_PER_BUDGET * budget)
        searched_outlook(space, outlook)


@kernel
def expect(memory: Memory, tables: list[Table], deals: bool, samples: int, budget: int, seed: int) -> None:
    """Set `outlook` to the mean for the first table after its new cards.

    The same seed draws the same cards for every table, which makes for a fair comparison. The first card is
    spread evenly over the unseen ones, and a lone card that was just tried is not searched again.
    """
    space, table = memory[0], tables[0]
    unseen = list_unseen(space, table)
    space.random = scramble(as_hash(seed))
    offset = random_below(space, max(unseen, 1))
    turning = 0
    for column in range(COLUMNS):
        turning += table.piles[column].hidden > 0 and table.piles[column].size == 0
    set_outlook(space.outlook, 0.0, 0.0, 0.0)
    last_card = -1
    for sample in range(samples):
        first = (sample * unseen + offset) // samples
        if deals or turning > 1 or space.unseen[first] != last_card:
            space.random = scramble(as_hash(seed) * GOLDEN + as_hash(sample + 1))
            uncertain = reveal(space, table, deals, unseen, first)
            last_card = space.unseen[first]
            root_outlook(memory, budget, space.sampled)
            if not uncertain:
                copy(space.outlook, space.sampled)
                return
        add_outlook(space.outlook, space.sampled, 1 / samples)


@kernel
def play_through(memory: Memory, budget: int) -> tuple[float, int]:
    """Play from `root` to the end with every card laid out as known, and return its `final_value` and moves.

    The search still sees face-up cards only: `reveal` alone reads the known ones.
    """
    space = memory[0]
    moves = 0
    while runs_removed(space.root) < RUNS_TO_WIN:
        search(memory, budget, PATIENCE_PER_BUDGET * budget)
        if not space.end_count:
            break
        node = space.nodes[space.ends[0].node]
        moves += node.moves + space.ends[0].deals
        write_table(space, node, space.table)
        reveal(space, space.table, space.ends[0].deals, 0, 0)
    return final_value(space.root), moves
