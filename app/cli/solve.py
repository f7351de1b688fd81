"""`spider-daily solve`: the solver on seeds or on a record file, in this process and on one core."""

import json
import math
import os
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

import click
from tqdm import tqdm

from spider_daily.cli.terminal import plain
from spider_daily.messages import label
from spider_daily.rules.actions import Move
from spider_daily.rules.errors import Malformed, Refusal
from spider_daily.rules.history import state_after
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import SUIT_COUNTS, VARIANTS, Mode, SuitCount, VariantId, mode_of
from spider_daily.rules.positions import Position, opening
from spider_daily.rules.record_files import read_within_limit
from spider_daily.rules.records import read_record
from spider_daily.rules.seeds import layout_for, normalise_seed
from spider_daily.rules.steps import advance
from spider_engine.solver.answers import SearchResult, Solution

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
@click.option("--no-undo", is_flag=True, help="For --seed. It changes no verdict: a win needs no undo.")
@click.option("--deal-on-empty", is_flag=True, help="For --seed: the stock may be dealt onto empty columns.")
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
    variant: VariantId | None,
    suits: SuitCount | None,
    no_undo: bool,
    deal_on_empty: bool,
    seeds: tuple[str, ...],
    seconds: float,
    as_json: bool,
) -> None:
    """Find a win for each --seed, or from the last position of the RECORD file (- for standard input)."""
    if math.isnan(seconds):
        raise BadInput(f"--seconds must be a number from {MIN_SECONDS} to {MAX_SECONDS}.")
    if record and (seeds or variant or suits or no_undo or deal_on_empty):
        raise BadInput(
            "A record file names its own game: leave out --seed, --variant, --suits and the rule options."
        )
    if not record and not seeds:
        raise BadInput("Give a record file or at least one --seed, such as: solve --seed spider")
    mode = mode_of(variant or "spider", suits or 4, undo=not no_undo, deal_on_empty=deal_on_empty)
    tasks = [_record_task(record)] if record else _seed_tasks(seeds, mode)

    # NumPy would start a thread for each core. These imports compile the kernels, or load them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with tqdm(bar_format="Loading the solver (the first run compiles it)…", leave=False, disable=None):
        from spider_engine.solver.attempts import OpenTable, SearchMemory
        from spider_engine.solver.budget import Budget
        from spider_engine.solver.search import decide

    memory = SearchMemory()
    # With `disable=None`, the bar shows only on a terminal.
    for task in tqdm(tasks, unit="deal", leave=False, disable=None if len(tasks) > 1 else True):
        found = decide(memory, OpenTable(task.mode, task.layout, task.position), Budget(seconds))
        with tqdm.external_write_mode():
            click.echo(plain(_as_json(task, found) if as_json else "\n".join(_as_text(task, found))))


def _seed_tasks(seeds: tuple[str, ...], mode: Mode) -> list[Task]:
    tasks = []
    for number, typed in enumerate(seeds, 1):
        try:
            seed = normalise_seed(typed)
        except Malformed as error:
            raise BadInput(f"--seed number {number}: {error}") from None
        layout = layout_for(seed, mode.suits)
        tasks.append(Task(seed, mode, layout, opening(layout)))
    return tasks


def _record_task(file: BinaryIO) -> Task:
    try:
        record = read_record(read_within_limit(file))
        state = state_after(record.mode, record.layout, record.actions)
    except Refusal as refusal:
        raise BadInput(f"The record cannot be used: {refusal.message}") from None
    except (Malformed, OSError) as error:
        raise BadInput(f"The record cannot be used: {error}") from None
    return Task(None, record.mode, record.layout, state.position)


def _as_json(task: Task, found: SearchResult) -> str:
    solution = None if found.solution is None else [str(play) for play in found.solution]
    seconds = round(found.seconds, 4)
    return json.dumps({"seed": task.seed, "verdict": found.verdict, "solution": solution, "seconds": seconds})


def _as_text(task: Task, found: SearchResult) -> Iterator[str]:
    name = "The record" if task.seed is None else f"Seed {task.seed}"
    yield f"{name} ({task.mode.title}): {_summary(found)} ({found.seconds:.2f} s)"
    yield from _plays_in_words(task, found.solution or ())


def _summary(found: SearchResult) -> str:
    if found.verdict == "unwinnable":
        return "unwinnable, as every position that can be reached was tried"
    if found.solution is None:
        return "unknown, as neither a win nor a proof of loss was found; try more --seconds"
    plays = len(found.solution)
    return f"winnable in {plays} action{'s' if plays > 1 else ''}" if plays else "already won"


def _plays_in_words(task: Task, solution: Solution) -> Iterator[str]:
    position = task.position
    for number, play in enumerate(solution, 1):
        words = "deal"
        if isinstance(play, Move):
            cards = position.columns[play.source].cards[-play.count :]
            group = label(cards[0]) if play.count == 1 else f"{label(cards[0])}-{label(cards[-1])}"
            words = f"{group} from column {play.source + 1} to column {play.target + 1}"
        position, step = advance(task.mode, task.layout, position, play)
        yield f"{number:4}. {words}{', completing a run' if step.removed else ''}"
