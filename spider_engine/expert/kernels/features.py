"""What the network is told about one column, and about the cards in sight. Changing this means training again."""

from spider_engine.compiler import inlined, inner
from spider_engine.expert.kernels.memory import (
    COLUMNS,
    RANK,
    RUN_LENGTH,
    RUNS_TO_WIN,
    SUIT_SHIFT,
    Pile,
    Space,
    Table,
)
from spider_engine.expert.kernels.shapes import COLUMN_ROWS, SUIT_SLOTS, Features

DEEPEST_RUN = 24
# What a run lies on.
FLOOR, HIDDEN_CARD, NEXT_RANK, HIGHER_RANK, SAME_RANK, RANK_BELOW, LOWER_RANK = range(7)
BASES = 7

# Where each kind of wide row starts.
HIDDEN = 0
RUN_TOP = HIDDEN + 12
RUN_SIZE = RUN_TOP + 4 * 13
RUN_BASE = RUN_SIZE + 4 * 13
RUN_BOTTOM = RUN_BASE + 5 * BASES
RUN_COUNT = RUN_BOTTOM + 3 * BASES * 13
BREAK_COUNT = RUN_COUNT + 16
STOCK = COLUMN_ROWS
REMOVED = STOCK + 6
FIRST_WIDE_PROSPECT = REMOVED + 9

# Narrow rows for a suit's slot.
SUIT_TOP = 0
SUIT_BOTTOM = SUIT_TOP + 4 * 13
SUIT_SIZE = SUIT_BOTTOM + 4 * 13
SUIT_COPIES = SUIT_SIZE + 4 * 13
SUIT_RANKS = SUIT_COPIES + 3 * 13
SUIT_STOCK = SUIT_RANKS + 14
# Narrow rows for a rank's slot.
RANK_HOST = SUIT_STOCK + 12
RANK_MOVER = RANK_HOST + 5 * 2
RANK_GAP = RANK_MOVER + 5 * 8
RANK_UNSEEN = RANK_GAP + 2
RANK_UNSEEN_HOSTS = RANK_UNSEEN + 9
RANK_SURPLUS = RANK_UNSEEN_HOSTS + 9
RANK_ITSELF = RANK_SURPLUS + 9
RANK_STOCK = RANK_ITSELF + 13
FIRST_NARROW_PROSPECT = RANK_STOCK + 6

RANK_SLOT = SUIT_SLOTS - 1
"""`RANK_SLOT + rank` is the slot of that rank."""


@inlined
def add_wide(features: Features, row: int) -> None:
    features.wide[features.wide_count] = row
    features.wide_count += 1


@inlined
def add_narrow(features: Features, slot: int, row: int) -> None:
    features.slots[features.narrow_count] = slot
    features.narrow[features.narrow_count] = row
    features.narrow_count += 1


@inlined
def base_of(pile: Pile, index: int) -> int:
    if not index:
        return HIDDEN_CARD if pile.hidden else FLOOR
    step = (pile.cards[index - 1] & RANK) - (pile.cards[index] & RANK)
    if step > 1:
        return HIGHER_RANK
    return NEXT_RANK if step == 1 else SAME_RANK + min(-step, 2)


@inner
def describe_column(pile: Pile, features: Features) -> None:
    """Each run of one suit from the top down: its ends, its size, how buried it is and what it lies on."""
    features.wide_count = features.narrow_count = 0
    add_wide(features, HIDDEN + 2 * pile.hidden + (pile.size == 0))
    if not pile.size:
        for rank in range(1, RUN_LENGTH + 1):
            add_narrow(features, RANK_SLOT + rank, RANK_GAP + (pile.hidden > 0))
        return

    end = int(pile.size)
    runs = breaks = 0
    while end and runs < DEEPEST_RUN:
        start = end - 1
        while start and pile.cards[start - 1] == pile.cards[start] + 1:
            start -= 1
        suit, top = pile.cards[start] >> SUIT_SHIFT, (pile.cards[end - 1] & RANK) - 1
        extra, base, depth = end - start - 1, base_of(pile, start), min(runs, 3)
        add_wide(features, RUN_TOP + 13 * depth + top)
        add_wide(features, RUN_SIZE + 13 * depth + extra)
        add_wide(features, RUN_BASE + BASES * min(runs, 4) + base)
        add_wide(features, RUN_BOTTOM + 13 * (BASES * min(breaks, 2) + base) + top + extra)

        cover = min(runs, 1) + min(breaks, 2)
        add_narrow(features, suit, SUIT_TOP + 13 * cover + top)
        add_narrow(features, suit, SUIT_BOTTOM + 13 * cover + top + extra)
        add_narrow(features, suit, SUIT_SIZE + 13 * cover + extra)

        cover += cover > 2 or (cover == 2 and runs > 1)
        if top:
            add_narrow(features, RANK_SLOT + top, RANK_HOST + 2 * cover + (pile.hidden > 0))
        gain = min(base, HIGHER_RANK)
        if base == HIDDEN_CARD and pile.hidden > 2:
            gain = 4
        elif base >= HIGHER_RANK:
            gain = 7 if base == RANK_BELOW else 3 if pile.hidden else 5 + (start > 2)
        add_narrow(features, RANK_SLOT + 1 + top + extra, RANK_MOVER + 8 * cover + gain)

        runs += 1
        breaks += base > NEXT_RANK
        end = start
    add_wide(features, RUN_COUNT + min(runs, 15))
    add_wide(features, BREAK_COUNT + 6 * min(breaks, 9) + pile.hidden)


@inlined
def runs_removed(table: Table) -> int:
    return table.removed[0] + table.removed[1] + table.removed[2] + table.removed[3]


@inner
def count_visible(space: Space, table: Table) -> None:
    for card in range(64):
        space.visible[card] = 0
    for column in range(COLUMNS):
        pile = table.piles[column]
        for index in range(pile.size):
            space.visible[pile.cards[index]] += 1


@inner
def describe_counts(space: Space, table: Table, features: Features) -> None:
    """Which cards are face up, and which are still to come."""
    count_visible(space, table)
    features.wide_count = features.narrow_count = 0
    removed = runs_removed(table)
    add_wide(features, STOCK + table.stock_rows)
    add_wide(features, REMOVED + removed)
    for suit in range(space.suits):
        ranks = 0
        for rank in range(RUN_LENGTH):
            copies = space.visible[(suit << SUIT_SHIFT) + rank + 1]
            add_narrow(features, suit, SUIT_COPIES + 13 * min(copies, 2) + rank)
            ranks += copies > 0
        add_narrow(features, suit, SUIT_RANKS + ranks)
        add_narrow(features, suit, SUIT_STOCK + 2 * table.stock_rows + (table.removed[suit] > 0))

    hosts, in_play = 0, RUNS_TO_WIN - removed
    for rank in range(RUN_LENGTH, 0, -1):
        seen = 0
        for suit in range(space.suits):
            seen += space.visible[(suit << SUIT_SHIFT) + rank]
        slot = RANK_SLOT + rank
        add_narrow(features, slot, RANK_ITSELF + rank - 1)
        add_narrow(features, slot, RANK_STOCK + table.stock_rows)
        add_narrow(features, slot, RANK_UNSEEN + in_play - seen)
        if rank < RUN_LENGTH:
            add_narrow(features, slot, RANK_UNSEEN_HOSTS + in_play - hosts)
            add_narrow(features, slot, RANK_SURPLUS + 4 + max(-4, min(4, hosts - seen)))
        hosts = seen
