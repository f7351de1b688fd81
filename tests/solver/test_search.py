import random
from dataclasses import replace
from itertools import count

import pytest

from app.rules.actions import Command, Move
from app.rules.positions import legal_moves
from app.rules.steps import advance
from app.rules.variants import BLACK_WIDOW, MODES, SPIDER
from app.solver.attempts import Puzzle
from app.solver.budget import BOARDS_PER_SECOND, Budget
from app.solver.search import decide, shorten
from app.solver.styles import Style
from tests.rules.boards import board, run
from tests.solver.puzzles import FIVE_DEALS, HARD_SEED, dealt, wins


def counted(seconds):
    """A budget whose clock stands still, so that a busy machine changes nothing."""
    return Budget(seconds, clock=lambda: 0)


def plays_from(puzzle, position):
    return legal_moves(puzzle.variant, position) + [Command.DEAL] * position.can_deal


def reachable(puzzle, most):
    """Every position that the rules can reach, or None if there are more than `most`."""

    def identity(position):
        return position.stock_rows, position.columns if position.stock_rows else tuple(
            sorted(position.columns)
        )

    found, seen = [puzzle.position], {identity(puzzle.position)}
    for position in found:
        for play in plays_from(puzzle, position):
            after, _ = advance(puzzle.variant, puzzle.layout, position, play)
            if identity(after) not in seen:
                seen.add(identity(after))
                found.append(after)
        if len(found) > most:
            return None
    return found


@pytest.mark.parametrize("slug", MODES)
def test_deals_of_every_mode_are_won(bench, slug):
    for number in range(5):
        puzzle = dealt(f"test-{number}", slug)
        outcome = decide(bench, puzzle, counted(5))
        assert outcome.verdict == "winnable"
        assert wins(puzzle, outcome.solution)


@pytest.mark.parametrize("slug", ["spider-1", "spider-2", "spider-4", "black-widow-4"])
def test_a_game_is_won_from_any_point_of_a_win(bench, slug):
    line = decide(bench, dealt("test", slug), counted(5)).solution
    for played in range(len(line), 0, -17):
        puzzle = dealt("test", slug, line[:played])
        assert wins(puzzle, line[:played] + decide(bench, puzzle, counted(5)).solution)


def test_results_repeat_whatever_was_searched_in_between(bench):
    first = decide(bench, dealt("test"), counted(1))
    decide(bench, dealt(HARD_SEED), counted(0.1))
    assert decide(bench, dealt("test"), counted(1)) == first


def test_running_out_of_boards_is_unknown_and_never_a_loss(bench):
    outcome = decide(bench, dealt("test"), counted(1000 / BOARDS_PER_SECOND))
    assert (outcome.verdict, outcome.solution) == ("unknown", None)


def test_the_clock_ends_a_search_that_has_boards_left(bench):
    budget = Budget(3600, clock=count(step=100).__next__)
    assert decide(bench, dealt(HARD_SEED), budget).verdict == "unknown"
    assert budget.boards > 0


def test_a_part_of_a_budget_is_paid_from_the_whole():
    whole = counted(1)
    part = whole.part(0.25)
    part.spend(BOARDS_PER_SECOND // 4)
    assert part.spent
    assert whole.boards == whole.part(5).boards == BOARDS_PER_SECOND * 3 // 4


@pytest.mark.parametrize("slug", ["spider-2", "spider-4", "black-widow-4"])
def test_a_proof_of_loss_visits_exactly_the_positions_that_the_rules_reach(bench, slug):
    chance, compared = random.Random(slug), 0
    for number in range(120):
        puzzle = dealt(f"test-{number}", slug)
        position = puzzle.position
        while position.stock_rows > number % 2 and (plays := plays_from(puzzle, position)):
            position, _ = advance(puzzle.variant, puzzle.layout, position, chance.choice(plays))
        puzzle = replace(puzzle, position=position)
        if bench.exhaust(puzzle, 1500, counted(1))[0] == "unwinnable":
            positions = reachable(puzzle, 1500)
            assert bench.boards_kept == len(positions)
            assert not any(position.won for position in positions)
            compared += 1
    assert compared >= 5


def test_a_proof_that_runs_out_of_room_is_unknown(bench):
    assert bench.exhaust(dealt("test"), 5000, counted(1)) == ("unknown", None)


def test_dealing_everything_at_once_is_proved_to_lose(bench):
    assert decide(bench, dealt("test-4", actions=FIVE_DEALS), counted(1)).verdict == "unwinnable"


def test_too_few_cards_to_deal_on_is_proved_to_lose(bench):
    layout, position = board(
        "5S 4S", "3S", stock="KS QS JS TS 9S 8S 7S 6S 2S AS", completed="S" * 7, others=""
    )
    assert decide(bench, Puzzle(SPIDER, layout, position), counted(1)).verdict == "unwinnable"


def test_runs_are_split_to_fill_columns_for_a_deal(bench):
    layout, position = board(
        run("S", low="2"), "AH KH QH JH", stock="AS 2H 3H 4H 5H 6H 7H 8H 9H TH", others=""
    )
    puzzle = Puzzle(SPIDER, layout, position._replace(completed="SSSHHH"))
    assert puzzle.is_won_by(decide(bench, puzzle, counted(1)).solution)


def test_only_black_widow_moves_a_mixed_group(bench):
    layout, position = board(f"{run('S', low='3')}", f"{run('H', low='3')} 2S AH", "2H AS", others="")
    position = position._replace(completed="SSSHHH")
    assert bench.exhaust(Puzzle(BLACK_WIDOW, layout, position), 10**6, counted(1))[0] == "winnable"
    layout, position = board("[KD] 5S 4H", "6C")
    for variant, positions in ((SPIDER, 1), (BLACK_WIDOW, 2)):
        bench.exhaust(Puzzle(variant, layout, position), 1000, counted(1))
        assert bench.boards_kept == positions


def test_a_won_game_needs_no_plays(bench):
    layout, position = board(completed="S" * 8, others="")
    outcome = decide(bench, Puzzle(SPIDER, layout, position), counted(1))
    assert (outcome.verdict, outcome.solution) == ("winnable", ())


def test_shortening_finds_a_shorter_win(bench):
    puzzle = dealt("test")
    first = decide(bench, puzzle, counted(1)).solution
    shorter = shorten(bench, puzzle, first, counted(0.3))
    assert len(shorter) < 0.9 * len(first)
    assert wins(puzzle, shorter)
    assert shorten(bench, puzzle, first, counted(0)) == first


def test_a_beam_reports_only_a_win_that_beats_the_length_given(bench):
    layout, position = board(run("S", low="8"), run("S", high="7", low="3"), "2S AS", others="")
    puzzle = Puzzle(SPIDER, layout, position._replace(completed="S" * 7))
    assert len(bench.beam(puzzle, Style(), counted(1), to_beat=3)) == 2
    assert bench.beam(puzzle, Style(), counted(1), to_beat=2) is None


def test_a_win_that_the_rules_do_not_accept_is_never_returned(bench):
    # The table empties, but the rules count only one run of eight.
    layout, position = board(run("S", low="2"), "AS", others="")
    assert not Puzzle(SPIDER, layout, position).is_won_by((Move(1, 0, 1),))
    with pytest.raises(RuntimeError, match="rules do not accept"):
        decide(bench, Puzzle(SPIDER, layout, position), counted(1))
