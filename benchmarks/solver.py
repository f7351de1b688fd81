"""How often and how fast the solver wins, and how short it makes par. Run as `python -m benchmarks.solver`.

Times are CPU time, so that a busy machine changes them little. The solver was tuned on the seeds `tune-N`.
"""

import json
import resource
import statistics
import sys
import time
from pathlib import Path

import click
from tqdm import tqdm

from spider_daily.rules.modes import DISTINCT_MODES, MODES, ORDINARY_MODES, Mode
from spider_daily.rules.positions import opening
from spider_daily.rules.seeds import layout_for
from spider_engine.solver.answers import SearchResult
from spider_engine.solver.attempts import OpenTable, SearchMemory
from spider_engine.solver.budget import Budget
from spider_engine.solver.search import decide, shorten

SPIDER_4 = MODES["spider-4"]


def opening_table(mode: Mode, seed: str) -> OpenTable:
    layout = layout_for(seed, mode.suits)
    return OpenTable(mode, layout, opening(layout))


def solve(memory: SearchMemory, table: OpenTable, seconds: float) -> SearchResult:
    return decide(memory, table, Budget(seconds, time.process_time))


def report_memory() -> None:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"peak memory: {peak / 1e6:.0f} MB")


@click.group()
def main() -> None:
    """Measure the solver on one core."""


@main.command()
def wins() -> None:
    """1,000 deals of four-suit Spider and 300 of each other mode, at most 10 s each."""
    memory = SearchMemory()
    for mode in ORDINARY_MODES:
        deals = 1000 if mode == SPIDER_4 else 300
        numbers = tqdm(range(deals), mode.slug, leave=False, disable=None)
        outcomes = [solve(memory, opening_table(mode, f"memory-{number}"), 10) for number in numbers]
        times = [found.seconds for found in outcomes if found.solution]
        print(
            f"{mode.title}: of {deals}, {sum(seconds <= 10 for seconds in times)} won within 10 s and "
            f"{sum(seconds <= 1 for seconds in times)} within 1 s; "
            f"median {1000 * statistics.median(found.seconds for found in outcomes):.0f} ms, "
            f"slowest win {max(times):.2f} s"
        )
    report_memory()


@main.command()
@click.option("--seconds", default=5.0, show_default=True, help="Of shortening, for each deal.")
@click.option("--deals", default=30, show_default=True)
def par(seconds: float, deals: int) -> None:
    """The length of the win after shortening."""
    memory = SearchMemory()
    for mode in DISTINCT_MODES:
        lengths = []
        for number in tqdm(range(deals), mode.slug, leave=False, disable=None):
            table = opening_table(mode, f"memory-{number}")
            if solution := solve(memory, table, 10).solution:
                lengths.append(len(shorten(memory, table, solution, Budget(seconds, time.process_time))))
        print(
            f"{mode.title}: {len(lengths)} of {deals} won; median {statistics.median(lengths):g} actions, "
            f"from {min(lengths)} to {max(lengths)}"
        )
    report_memory()


@main.command()
@click.argument("log", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--last", default=32_000, show_default=True, help="The last game number.")
@click.option("--seconds", default=60.0, show_default=True, help="For each deal.")
def pysol(log: Path, last: int, seconds: float) -> None:
    """PySolFC's four-suit games from number 1. Each result is added to LOG, so that a stopped run resumes."""
    memory = SearchMemory()
    log.touch()
    results = [json.loads(line) for line in log.read_text().splitlines()]
    with log.open("a", buffering=1) as file:
        for number in tqdm(range(len(results) + 1, last + 1), unit="deal", disable=None):
            found = solve(memory, opening_table(SPIDER_4, f"pysol:{number}"), seconds)
            results.append({"number": number, "verdict": found.verdict, "seconds": found.seconds})
            print(json.dumps(results[-1]), file=file)
    won = {row["number"] for row in results if row["verdict"] == "winnable" and row["seconds"] <= seconds}
    print(f"{len(won)} of {len(results)} won, in {sum(row['seconds'] for row in results) / 60:.0f} min")
    for row in results:
        if row["number"] not in won:
            print(f"pysol:{row['number']}: {row['verdict']} after {row['seconds']:.1f} s")
    report_memory()


if __name__ == "__main__":
    main()
