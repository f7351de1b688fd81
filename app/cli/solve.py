"""`spider-daily solve`: the solver on seeds or on a record file, in this process and on one core."""

import json
import math
import os
import sys
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

import click
from tqdm import tqdm

from app.rules.actions import Move
from app.rules.cards import label
from app.rules.errors import Malformed, Refusal
from app.rules.history import state_after
from app.rules.layouts import Layout
from app.rules.positions import Position, opening
from app.rules.records import MAX_RECORD_BYTES, read_record
from app.rules.seeds import layout_for, normalise_seed
from app.rules.steps import advance
from app.rules.variants import SUIT_COUNTS, VARIANTS, Mode
from app.solver.outcomes import Outcome, Solution

MIN_SECONDS, MAX_SECONDS = 0.01, 3600


class BadInput(click.ClickException):
    """One line, without the usage text."""

    exit_code = 2


class TerseCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.BadParameter as error:
            raise BadInput(error.format_message()) from None


class Task(NamedTuple):
    seed: str | None
    mode: Mode
    layout: Layout
    position: Position


@click.command(cls=TerseCommand)
@click.argument("record", type=click.File("rb"), required=False)
@click.option("--variant", type=click.Choice(list(VARIANTS)), help="The rules for --seed.  [default: spider]")
@click.option("--suits", type=click.Choice(SUIT_COUNTS), help="Suits for --seed.  [default: 4]")
@click.option(
    "--seed", "seeds", multiple=True, help="Any text, or pysol:N for a PySolFC game. Repeat for more."
)
@click.option(
    "--seconds",
    type=click.FloatRange(MIN_SECONDS, MAX_SECONDS),
    default=10,
    show_default=True,
    metavar="SECONDS",
    help="The longest to search each deal.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each deal, columns from 0.")
def solve(
    record: BinaryIO | None,
    variant: str | None,
    suits: int | None,
    seeds: tuple[str, ...],
    seconds: float,
    as_json: bool,
) -> None:
    """Find a win for each --seed, or from the last position of the RECORD file (- for standard input)."""
    if math.isnan(seconds):
        raise BadInput(f"--seconds must be a number from {MIN_SECONDS} to {MAX_SECONDS}.")
    if record and (seeds or variant or suits):
        raise BadInput("A record file names its own game: leave out --seed, --variant and --suits.")
    if not record and not seeds:
        raise BadInput("Give a record file or at least one --seed, such as: solve --seed spider")
    tasks = [_record_task(record)] if record else _seed_tasks(seeds, variant or "spider", suits or 4)

    # NumPy would start a thread for each core. These imports compile the kernels, or load them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with tqdm(bar_format="Loading the solver (the first run compiles it)…", leave=False, disable=None):
        from app.solver.attempts import Puzzle, Workbench
        from app.solver.budget import Budget
        from app.solver.search import decide

    bench = Workbench()
    # None means: only on a terminal.
    for task in tqdm(tasks, unit="deal", leave=False, disable=None if len(tasks) > 1 else True):
        outcome = decide(bench, Puzzle(task.mode.variant, task.layout, task.position), Budget(seconds))
        with tqdm.external_write_mode():
            click.echo(_printable(_as_json(task, outcome) if as_json else "\n".join(_as_text(task, outcome))))


def _seed_tasks(seeds: tuple[str, ...], variant: str, suits: int) -> list[Task]:
    mode = Mode(VARIANTS[variant], SUIT_COUNTS[SUIT_COUNTS.index(suits)])
    tasks = []
    for number, typed in enumerate(seeds, 1):
        try:
            seed = normalise_seed(typed)
        except Malformed as error:
            raise BadInput(f"--seed number {number}: {error}") from None
        layout = layout_for(seed, suits)
        tasks.append(Task(seed, mode, layout, opening(layout)))
    return tasks


def _record_task(file: BinaryIO) -> Task:
    try:
        record = read_record(file.read(MAX_RECORD_BYTES + 1))
        state = state_after(record.mode.variant, record.layout, record.actions)
    except (Malformed, Refusal, OSError) as error:
        raise BadInput(f"The record cannot be used: {error}") from None
    return Task(None, record.mode, record.layout, state.position)


def _as_json(task: Task, outcome: Outcome) -> str:
    solution = None if outcome.solution is None else [str(play) for play in outcome.solution]
    seconds = round(outcome.seconds, 4)
    return json.dumps(
        {"seed": task.seed, "verdict": outcome.verdict, "solution": solution, "seconds": seconds}
    )


def _as_text(task: Task, outcome: Outcome) -> Iterator[str]:
    name = "The record" if task.seed is None else f"Seed {task.seed}"
    yield f"{name} ({task.mode.title}): {_summary(outcome)} ({outcome.seconds:.2f} s)"
    yield from _plays_in_words(task, outcome.solution or ())


def _summary(outcome: Outcome) -> str:
    if outcome.verdict == "unwinnable":
        return "unwinnable, as every position that can be reached was tried"
    if outcome.solution is None:
        return "unknown, as neither a win nor a proof of loss was found; try more --seconds"
    plays = len(outcome.solution)
    return f"winnable in {plays} action{'s' if plays > 1 else ''}" if plays else "already won"


def _plays_in_words(task: Task, solution: Solution) -> Iterator[str]:
    position = task.position
    for number, play in enumerate(solution, 1):
        words = "deal"
        if isinstance(play, Move):
            cards = position.columns[play.source].cards[-play.count :]
            group = label(cards[0]) if play.count == 1 else f"{label(cards[0])}-{label(cards[-1])}"
            words = f"{group} from column {play.source + 1} to column {play.target + 1}"
        position, step = advance(task.mode.variant, task.layout, position, play)
        yield f"{number:4}. {words}{', completing a run' if step.removed else ''}"


def _printable(text: str) -> str:
    """Suits become letters where the output cannot hold their symbols, as in a file on Windows."""
    encoding = sys.stdout.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return text.translate(str.maketrans("♠♥♦♣", "SHDC")).encode(encoding, "replace").decode(encoding)
    return text
