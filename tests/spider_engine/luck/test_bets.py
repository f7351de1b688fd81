"""The bound, on decks so small that every order of the unseen cards can be played."""

import random
from itertools import permutations, product
from statistics import fmean

import pytest

from spider_daily.rules.actions import Command, parse_action
from spider_daily.rules.history import State, act
from spider_daily.rules.positions import can_deal, legal_moves
from spider_daily.rules.records import Record
from spider_daily.rules.seeds import layout_for
from spider_engine.luck.bets import luck_of, payoff
from spider_engine.luck.evidence import peak_evidence
from spider_engine.luck.sightings import first_sightings
from tests.spider_daily.rules.tables import BLACK_WIDOW_4, SPIDER_4, run, table
from tests.support.deals import PROOFS


def honest_actions(mode, layout, start, temper):
    """Plays at random, with undo and redo, but always the same way after the same sights."""
    state, log, sights = State(start), [], str(temper)
    for _ in range(25):
        position = state.position
        options = legal_moves(mode, position) + [Command.DEAL] * 3 * can_deal(mode, position)
        options += [Command.UNDO] * bool(state.undo_top) + [Command.REDO] * bool(state.redo_top)
        sights += position.to_text()
        if not options:
            break
        action = random.Random(sights).choice(options)
        state, entry = act(mode, layout, state, action, lambda number: log[number - 1])
        log.append(entry)
        yield action


def lucks(mode, tables, temper):
    return [
        payoff(first_sightings(mode, layout, start, honest_actions(mode, layout, start, temper)))
        for layout, start in tables
    ]


@pytest.mark.parametrize(("mode", "temper"), list(product([SPIDER_4, BLACK_WIDOW_4], range(2))))
def test_over_every_order_of_the_face_down_cards_honest_play_averages_exactly_one(mode, temper):
    # The ace completes a run, so that one move can turn two cards.
    tables = [
        table(f"[{a}] {run('S', low='2')}", f"[{b}] [{c}] AS", f"[{d}] 7H", f"[{e}] 8H", "9S")
        for a, b, c, d, e in permutations(["6H", "8S", "9H", "KS", "TS"])
    ]
    found = lucks(mode, tables, temper)
    assert fmean(found) == pytest.approx(1, abs=1e-12)
    assert max(found) > 1.2


@pytest.mark.parametrize("temper", range(2))
def test_so_it_does_over_every_order_of_a_dealt_row(temper):
    tables = []
    for first, second in permutations(range(11), 2):
        cards = ["KC"] * 11
        cards[first], cards[second] = "6H", "AS"
        tables.append(
            table(f"[{cards[10]}] {run('S', low='2')}", "7H", "8H", "8S", "9H", stock=" ".join(cards[:10]))
        )
    found = lucks(SPIDER_4, tables, temper)
    assert fmean(found) == pytest.approx(1, abs=1e-12)
    assert max(found) > 2


def test_a_card_that_was_seen_before_an_undo_is_no_bet():
    layout = layout_for("spider", 4)
    once, again = (
        luck_of(Record(SPIDER_4, layout, tuple(map(parse_action, actions.split()))))
        for actions in ("0>3:1 deal", "0>3:1 deal undo undo 0>5:1 deal")
    )
    assert once == again != 1


def test_the_solvers_wins_are_lucky():
    found = [
        luck_of(Record(mode, layout_for(proof.seed, mode.suits), proof.solution))
        for mode, proof in PROOFS.items()
    ]
    assert peak_evidence(found) > 10_000
    # Stored lucks are multiplied with new ones, so the measure must not change by accident.
    assert dict(zip((mode.slug for mode in PROOFS), found, strict=True)) == pytest.approx(
        {"spider-1": 1890852000000.0, "spider-2": 74392.65, "spider-4": 945481.5, "black-widow-4": 72045.66}
    )
