"""What the columns can do for each other: the features that no sum over single columns could give.

Two rounds of "which groups have somewhere to go" tell the network which columns could be cleared, which runs
could be joined, and which ranks would help. They ignore that a card takes only one group, so they overestimate.
"""

from spider_engine.compiler import inlined, inner
from spider_engine.expert.kernels.bits import count_bits, lowest_bit
from spider_engine.expert.kernels.features import (
    FIRST_NARROW_PROSPECT,
    FIRST_WIDE_PROSPECT,
    RANK_SLOT,
    add_narrow,
    add_wide,
)
from spider_engine.expert.kernels.memory import COLUMNS, RANK, REACH, RUN_LENGTH, Node, Pile, Reach, Space
from spider_engine.expert.kernels.shapes import Features

DIGGING = FIRST_WIDE_PROSPECT
CLEARABLE = DIGGING + 2 * 3 * 3 * 4 * 3
TURNABLE = CLEARABLE + 4 * 4
JOINABLE = TURNABLE + 2 * 6

SUIT_WITHIN_REACH = FIRST_NARROW_PROSPECT
SUIT_JOINS = SUIT_WITHIN_REACH + 2 * 14
RANK_PROSPECT = SUIT_JOINS + 3 * 4

ONE_SUIT = 0xFFFF
EACH_GROUP = 0x0001_0001_0001_0001
NO_GROUP = 1
"""A need that no rank meets."""


@inner
def measure_reach(pile: Pile, reach: Reach, any_suits: bool) -> None:
    same = RANK if any_suits else 63
    end = int(pile.size)
    groups = needs = all_needs = tops = wanted = cards = 0
    while end or groups <= REACH:
        need = NO_GROUP
        if end:
            tops |= 1 << pile.cards[end - 1]
            while True:
                end -= 1
                card = pile.cards[end]
                cards |= 1 << card
                if not end or pile.cards[end - 1] != card + 1:
                    wanted |= 2 << card
                if not end or pile.cards[end - 1] & same != (card + 1) & same:
                    break
            need = 2 << (card & RANK)
            all_needs |= need
            reach.groups = groups + 1
        if groups <= REACH:
            layer = reach.layers[groups]
            layer.tops, layer.wanted, layer.cards, layer.blocked = tops, wanted, cards, need >> 1
        if groups < REACH:
            needs |= need << 16 * groups
        groups += 1
    reach.needs, reach.all_needs = needs, all_needs
    if not pile.size:
        reach.groups = 0


@inlined
def ranks_of(cards: int) -> int:
    cards |= cards >> 32
    return (cards | cards >> 16) & ONE_SUIT


@inlined
def movable_groups(reach: Reach, hosts: int) -> int:
    return lowest_bit(reach.needs & ~(hosts * EACH_GROUP)) >> 4


@inner
def describe_prospects(space: Space, node: Node, features: Features) -> None:
    features.wide_count = features.narrow_count = 0
    tops = wanted = empty = turning = 0
    for index in range(COLUMNS):
        column = space.columns[node.columns[index]]
        tops |= column.reaches[0].layers[0].tops
        wanted |= column.reaches[0].layers[0].wanted
        empty += (column.top == 0) & (column.pile.hidden == 0)
        turning |= (column.top == 0) & (column.pile.hidden > 0)
    node.empty = empty
    hosts, joins = ranks_of(tops), tops & wanted

    # With an empty column to spare, a sequence of mixed suits moves much as a run does.
    loose = int(space.mixed_groups | (empty > 0))
    clearable = 0
    for index in range(COLUMNS):
        column = space.columns[node.columns[index]]
        reach = column.reaches[loose]
        depth = movable_groups(reach, hosts)
        tops |= reach.layers[depth].tops
        cleared = (depth > 0) & (depth == reach.groups)
        clearable += cleared & (column.pile.hidden == 0)
        space.depths[index] = (depth > 0) + cleared

    later_hosts = ranks_of(tops)
    loose |= clearable > 0
    room = int(empty + clearable > 0)
    cards = blocked = last_blocked = turnable = 0
    for index in range(COLUMNS):
        column = space.columns[node.columns[index]]
        if not column.top:
            continue
        reach = column.reaches[loose]
        depth = movable_groups(reach, later_hosts)
        layer, left, hidden = reach.layers[depth], reach.groups - depth, column.pile.hidden
        tops |= layer.tops
        wanted |= layer.wanted
        cards |= layer.cards
        blocked |= layer.blocked
        last_blocked |= layer.blocked * (left == 1)
        turnable += (left == 0) & (hidden > 0)
        missing = min(count_bits(reach.all_needs & ~later_hosts), 3)
        row = (room * 3 + (hidden > 0) + (hidden > 2)) * 3 + space.depths[index]
        add_wide(features, DIGGING + (row * 4 + missing) * 3 + min(left, 2))

    later_joins = tops & wanted
    add_wide(features, CLEARABLE + 4 * min(empty, 3) + min(clearable, 3))
    add_wide(features, TURNABLE + 6 * room + min(turnable, 5))
    add_wide(features, JOINABLE + 10 * room + min(count_bits(later_joins), 9))
    for suit in range(space.suits):
        within_reach = count_bits(cards >> 16 * suit & ONE_SUIT)
        add_narrow(features, suit, SUIT_WITHIN_REACH + 14 * room + within_reach)
        now, later = (
            count_bits(joins >> 16 * suit & ONE_SUIT),
            count_bits(later_joins >> 16 * suit & ONE_SUIT),
        )
        add_narrow(features, suit, SUIT_JOINS + 4 * min(now, 2) + min(later, 3))
    last_hosts = ranks_of(tops)
    for rank in range(1, RUN_LENGTH + 1):
        offered = (hosts >> rank + 1 & 1) + (later_hosts >> rank + 1 & 1) + (last_hosts >> rank + 1 & 1)
        waiting = (blocked >> rank & 1) + (last_blocked >> rank & 1)
        add_narrow(
            features, RANK_SLOT + rank, RANK_PROSPECT + ((2 * room + turning) * 4 + offered) * 3 + waiting
        )
