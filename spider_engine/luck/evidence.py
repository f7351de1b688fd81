"""A player's evidence: the luck of all their ranked games, taken together."""

from collections.abc import Iterable

# An honest player ever reaches N with a chance of at most 1 in N.
SUSPECT_FROM = 1_000
MARKED_FROM = 10_000
_CEILING = 1e100


def peak_evidence(lucks: Iterable[float]) -> float:
    """The highest that a player's evidence has been, given each game's luck in order.

    Honest games shrink a product, so a long honest past would bury a recent run of luck. This is therefore a sum
    of products, one begun at each game, with the k-th weighted 1 ÷ k(k + 1). The weights add up to 1.
    """
    running = peak = 0.0
    for number, luck in enumerate(lucks, 1):
        running = min(_CEILING, (running + 1 / (number * (number + 1))) * luck)
        peak = max(peak, running)
    return peak
