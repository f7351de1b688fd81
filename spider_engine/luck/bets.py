"""A game's luck: the product of a bet on each card at its first sight.

To an honest player, however strong, that card is equally likely to be any unseen one. A bet pays the card's weight
over the mean weight, so it averages 1, and honest play reaches a luck of N in at most one game in N (Ville's
inequality). The weights decide only how often foreknowledge is caught, never how often honest play is accused.
"""

from collections.abc import Iterable
from math import prod

from spider_daily.rules.positions import opening
from spider_daily.rules.records import Record
from spider_engine.luck.fits import Fit
from spider_engine.luck.sightings import Sighting, first_sightings

# A card weighs the product of those that it fits. Fitted to the solver's wins by `python -m benchmarks.luck fit`.
WEIGHTS: dict[Fit, float] = {
    "lands_in_suit": 2.33,
    "lands_in_sequence": 1.28,
    "lands_in_suit_within_2": 1.78,
    "lands_in_suit_within_5": 1.41,
    "lands_in_suit_within_10": 1.24,
    "lands_in_suit_on_moved_card": 1.79,
    "lands_in_suit_after_needless_move": 1.68,
    "lands_in_suit_after_split": 2.29,
    "lands_in_suit_after_join": 0.65,
    "lands_in_suit_on_run_that_could_join": 2.16,
    "lands_in_suit_where_a_run_could_join": 1.75,
    "would_take_run": 1.26,
    "goes_somewhere": 1.32,
    "goes_in_suit": 2.05,
    "goes_in_suit_after_join": 0.48,
    "goes_in_suit_on_moved_run": 0.73,
    "goes_in_suit_with_no_space": 1.78,
    "goes_in_suit_and_takes_run": 0.66,
    "takes_other_suit": 1.14,
    "takes_run": 2.66,
    "takes_run_after_join": 0.60,
    "takes_run_out_of_space": 1.41,
    "takes_run_off_hidden_card": 1.21,
    "takes_whole_column": 0.77,
    "is_late_king": 1.39,
}


def luck_of(record: Record) -> float:
    sightings = first_sightings(record.mode, record.layout, opening(record.layout), record.actions)
    return payoff(sightings)


def payoff(sightings: Iterable[Sighting]) -> float:
    return prod((_bet(sighting) for sighting in sightings), start=1.0)


def _bet(sighting: Sighting) -> float:
    # Sorted, so that rounding is the same in every process.
    weight = {
        card: prod(WEIGHTS[fit] for fit in sorted(sighting.fits.get(card, ())))
        for card in sorted(sighting.unseen)
    }
    mean = sum(weight[card] * sighting.unseen[card] for card in weight) / sighting.unseen.total()
    return weight[sighting.card] / mean
