"""Making one pile from another."""

from spider_engine.compiler import Hash, Index, as_hash, inlined, inner
from spider_engine.solver.kernels.memory import EMPTY, RUN_LENGTH, Pile, Space

GOLDEN = as_hash(0x9E3779B97F4A7C15)


@inlined
def scramble(value: Hash) -> Hash:
    value *= GOLDEN
    value = (value ^ (value >> as_hash(32))) * GOLDEN
    return value ^ (value >> as_hash(29))


@inlined
def finish_pile(space: Space, pile: Pile) -> Index:
    """Finish the pile that is being written in the first free place."""
    top = pile.rank + 16 * pile.suit + 64 * pile.run + 1024 * pile.hidden
    pile.hash = scramble(space.piles[pile.below].hash ^ as_hash(top))
    space.pile_count += 1
    return space.pile_count - 1


@inlined
def joint_cost(space: Space, base: Pile, suit: int, rank: int) -> int:
    """The cost of a card of this suit and rank lying on `base`."""
    descending = 0 if base.suit == suit else space.off_suit_cost
    broken = space.break_cost if base.rank else 0
    return descending if base.rank == rank + 1 else broken


@inner
def with_run(space: Space, onto: Index, suit: int, top_rank: int, length: int) -> Index:
    """`onto` with a run of one suit on it, or without both if that makes king to ace."""
    base = space.piles[onto]
    descends = base.rank == top_rank + length
    suited = descends & (base.suit == suit)
    run = length + base.run * suited
    if run == RUN_LENGTH:
        return base.below
    pile = space.piles[space.pile_count]
    pile.below = base.below if suited else onto
    pile.cost = base.cost + joint_cost(space, base, suit, top_rank + length - 1) + length * space.card_cost
    pile.rank, pile.suit, pile.run = top_rank, suit, run
    pile.movable = length + base.movable * (descends if space.mixed_groups else suited)
    pile.groups = base.groups + 1 - descends
    pile.hidden = base.hidden
    return finish_pile(space, pile)


@inner
def with_top_hidden(space: Space, onto: Index, suit: int, rank: int) -> Index:
    """`onto` with its top card face down, under one more card."""
    base, pile = space.piles[onto], space.piles[space.pile_count]
    pile.below = onto
    pile.cost = base.cost + joint_cost(space, base, suit, rank) + space.card_cost + space.hidden_cost
    pile.rank, pile.suit, pile.run, pile.movable = rank, suit, 1, 1
    pile.groups = base.groups + (base.rank != rank + 1)
    pile.hidden = base.hidden + 1
    return finish_pile(space, pile)


@inlined
def dig(space: Space, top: Index, count: int) -> tuple[Index, int]:
    """Lift the whole runs among the top `count` cards: the pile that is left, and the cards still to lift."""
    while top != EMPTY and count >= space.piles[top].run:
        count -= space.piles[top].run
        top = space.piles[top].below
    return top, count


@inlined
def without_cards(space: Space, top: Index, count: int) -> Index:
    rest, split = dig(space, top, count)
    if not split:
        return rest
    whole, pile = space.piles[rest], space.piles[space.pile_count]
    pile.below, pile.suit, pile.groups, pile.hidden = whole.below, whole.suit, whole.groups, whole.hidden
    pile.cost = whole.cost - split * space.card_cost
    pile.rank, pile.run, pile.movable = whole.rank + split, whole.run - split, whole.movable - split
    return finish_pile(space, pile)


@inlined
def with_cards(space: Space, onto: Index, top: Index, count: int) -> Index:
    """`onto` with the top `count` cards of another pile on it."""
    while count:
        lowest, beneath_top = dig(space, top, count - 1)
        onto = with_run(space, onto, space.piles[lowest].suit, space.piles[lowest].rank, beneath_top + 1)
        count -= beneath_top + 1
    return onto
