import random
from dataclasses import replace
from itertools import count

import pytest

from spider_daily.rules.actions import Command, Move
from spider_daily.rules.modes import MODES
from spider_daily.rules.positions import can_deal, legal_moves
from spider_daily.rules.steps import advance
from spider_engine.solver.attempts import OpenTable
from spider_engine.solver.budget import NODES_PER_SECOND, Budget
from spider_engine.solver.search import decide, shorten
from spider_engine.solver.styles import Style
from tests.spider_daily.rules.tables import BLACK_WIDOW_4, SPIDER_4, run, table
from tests.spider_engine.solver.puzzles import FIVE_DEALS, HARD_SEED, counted, dealt, wins


def plays_from(start, position):
    return legal_moves(start.mode, position) + [Command.DEAL] * can_deal(start.mode, position)


def reachable(start, most):
    """Every position that the rules can reach, or None if there are more than `most`."""

    def identity(position):
        return position.stock_rows, position.columns if position.stock_rows else tuple(
            sorted(position.columns)
        )

    found, seen = [start.position], {identity(start.position)}
    for position in found:
        for play in plays_from(start, position):
            after, _ = advance(start.mode, start.layout, position, play)
            if identity(after) not in seen:
                seen.add(identity(after))
                found.append(after)
        if len(found) > most:
            return None
    return found


@pytest.mark.parametrize("slug", [slug for slug, mode in MODES.items() if mode.undo])
def test_deals_of_every_mode_are_won(memory, slug):
    for number in range(5):
        start = dealt(f"test-{number}", slug)
        found = decide(memory, start, counted(5))
        assert found.verdict == "winnable"
        assert wins(start, found.solution)


@pytest.mark.parametrize("slug", ["spider-1", "spider-2", "spider-4", "black-widow-4"])
def test_a_game_is_won_from_any_point_of_a_win(memory, slug):
    line = decide(memory, dealt("test", slug), counted(5)).solution
    for played in range(len(line), 0, -17):
        start = dealt("test", slug, line[:played])
        assert wins(start, line[:played] + decide(memory, start, counted(5)).solution)


def test_results_repeat_whatever_was_searched_in_between(memory):
    first = decide(memory, dealt("test"), counted(1))
    decide(memory, dealt(HARD_SEED), counted(0.1))
    assert decide(memory, dealt("test"), counted(1)) == first


def test_running_out_of_nodes_is_unknown_and_never_a_loss(memory):
    found = decide(memory, dealt("test"), counted(1000 / NODES_PER_SECOND))
    assert (found.verdict, found.solution) == ("unknown", None)


def test_the_clock_ends_a_search_that_has_nodes_left(memory):
    budget = Budget(3600, clock=count(step=100).__next__)
    assert decide(memory, dealt(HARD_SEED), budget).verdict == "unknown"
    assert budget.nodes > 0


def test_a_part_of_a_budget_is_paid_from_the_whole():
    whole = counted(1)
    part = whole.part(0.25)
    part.spend(NODES_PER_SECOND // 4)
    assert part.spent
    assert whole.nodes == whole.part(5).nodes == NODES_PER_SECOND * 3 // 4


@pytest.mark.parametrize("slug", ["spider-2", "spider-4", "black-widow-4", "spider-4-relaxed"])
def test_a_proof_of_loss_visits_exactly_the_positions_that_the_rules_reach(memory, slug):
    chance, compared = random.Random(slug), 0
    for number in range(120):
        start = dealt(f"test-{number}", slug)
        position = start.position
        while position.stock_rows > number % 2 and (plays := plays_from(start, position)):
            position, _ = advance(start.mode, start.layout, position, chance.choice(plays))
        start = replace(start, position=position)
        if memory.exhaust(start, 1500, counted(1))[0] == "unwinnable":
            positions = reachable(start, 1500)
            assert memory.nodes_kept == len(positions)
            assert not any(position.won for position in positions)
            compared += 1
    assert compared >= 5


def test_a_proof_that_runs_out_of_room_is_unknown(memory):
    assert memory.exhaust(dealt("test"), 5000, counted(1)) == ("unknown", None)


def test_dealing_everything_at_once_is_proved_to_lose(memory):
    assert decide(memory, dealt("test-4", actions=FIVE_DEALS), counted(1)).verdict == "unwinnable"


def test_too_few_cards_to_deal_on_is_proved_to_lose(memory):
    layout, position = table(
        "5S 4S", "3S", stock="KS QS JS TS 9S 8S 7S 6S 2S AS", completed="S" * 7, others=""
    )
    assert decide(memory, OpenTable(SPIDER_4, layout, position), counted(1)).verdict == "unwinnable"


def test_relaxed_rules_win_by_dealing_onto_empty_columns(memory):
    relaxed = MODES["spider-2-relaxed"]
    # Too few cards to fill the columns, so only the option lets the last run be dealt.
    layout, position = table("KS QS JS", stock="TS 9S 8S 7S 6S 5S 4S 3S 2S AS", completed="S" * 7, others="")
    assert decide(memory, OpenTable(relaxed.ordinary, layout, position), counted(1)).verdict == "unwinnable"
    start = OpenTable(relaxed, layout, position)
    assert start.is_won_by(memory.beam(start, Style(), counted(1)))


def test_a_proof_of_loss_tries_the_deal_onto_empty_columns(memory):
    # After the deal nothing fits, and with no empty column left nothing moves.
    layout, position = table("KS", stock="KD " * 10, others="")
    for mode in (SPIDER_4, MODES["spider-4-relaxed"]):
        start = OpenTable(mode, layout, position)
        assert memory.exhaust(start, 1000, counted(1))[0] == "unwinnable"
        dealt_positions = [each for each in reachable(start, 1000) if not each.stock_rows]
        assert bool(dealt_positions) == mode.deal_on_empty
    assert memory.nodes_kept == len(reachable(start, 1000))


def test_runs_are_split_to_fill_columns_for_a_deal(memory):
    layout, position = table(
        run("S", low="2"), "AH KH QH JH", stock="AS 2H 3H 4H 5H 6H 7H 8H 9H TH", others=""
    )
    start = OpenTable(SPIDER_4, layout, position._replace(completed="SSSHHH"))
    assert start.is_won_by(decide(memory, start, counted(1)).solution)


def test_only_black_widow_moves_a_mixed_group(memory):
    layout, position = table(f"{run('S', low='3')}", f"{run('H', low='3')} 2S AH", "2H AS", others="")
    position = position._replace(completed="SSSHHH")
    assert memory.exhaust(OpenTable(BLACK_WIDOW_4, layout, position), 10**6, counted(1))[0] == "winnable"
    layout, position = table("[KD] 5S 4H", "6C")
    for mode, positions in ((SPIDER_4, 1), (BLACK_WIDOW_4, 2)):
        memory.exhaust(OpenTable(mode, layout, position), 1000, counted(1))
        assert memory.nodes_kept == positions


def test_a_won_game_needs_no_plays(memory):
    layout, position = table(completed="S" * 8, others="")
    found = decide(memory, OpenTable(SPIDER_4, layout, position), counted(1))
    assert (found.verdict, found.solution) == ("winnable", ())


def test_shortening_finds_a_shorter_win(memory):
    start = dealt("test")
    first = decide(memory, start, counted(1)).solution
    shorter = shorten(memory, start, first, counted(0.3))
    assert len(shorter) < 0.9 * len(first)
    assert wins(start, shorter)
    assert shorten(memory, start, first, counted(0)) == first


def test_a_beam_reports_only_a_win_that_beats_the_length_given(memory):
    layout, position = table(run("S", low="8"), run("S", high="7", low="3"), "2S AS", others="")
    start = OpenTable(SPIDER_4, layout, position._replace(completed="S" * 7))
    assert len(memory.beam(start, Style(), counted(1), to_beat=3)) == 2
    assert memory.beam(start, Style(), counted(1), to_beat=2) is None


def test_a_win_that_the_rules_do_not_accept_is_never_returned(memory):
    # The table empties, but the rules count only one run of eight.
    layout, position = table(run("S", low="2"), "AS", others="")
    assert not OpenTable(SPIDER_4, layout, position).is_won_by((Move(1, 0, 1),))
    with pytest.raises(RuntimeError, match="rules do not accept"):
        decide(memory, OpenTable(SPIDER_4, layout, position), counted(1))
