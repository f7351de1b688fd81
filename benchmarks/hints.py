"""How often following hints wins, and how long a hint takes. Run as `python -m benchmarks.hints`.

Times are CPU time. The hints were tuned on the seeds `tune-N`.
"""

import statistics
import time

import click
from tqdm import tqdm

from spider_daily.strategies.lookahead import hint
from spider_daily.rules.positions import Position, opening
from spider_daily.rules.seeds import layout_for
from spider_daily.rules.steps import advance
from spider_daily.rules.modes import MODES, Mode

# With one suit, Black Widow is the same game as Spider.
DISTINCT_SLUGS = [slug for slug in MODES if slug != "black-widow-1"]


def follow_hints(mode: Mode, seed: str, times: list[float]) -> Position:
    layout = layout_for(seed, mode.suits)
    position = opening(layout)
    while True:
        started = time.process_time()
        play = hint(mode.variant, position)
        times.append(1000 * (time.process_time() - started))
        if play is None:
            return position
        position, _ = advance(mode.variant, layout, position, play)


@click.command()
@click.option("--deals", default=300, show_default=True, help="For each mode.")
@click.option("--mode", "slugs", type=click.Choice(list(MODES)), multiple=True, default=DISTINCT_SLUGS)
def main(deals: int, slugs: tuple[str, ...]) -> None:
    """Follow hints to the end of each game, never undoing."""
    for slug in slugs:
        mode = MODES[slug]
        times: list[float] = []
        numbers = tqdm(range(deals), slug, leave=False, disable=None)
        endings = [follow_hints(mode, f"memory-{number}", times) for number in numbers]
        won = sum(ending.won for ending in endings)
        runs = statistics.mean(len(ending.completed) for ending in endings)
        print(
            f"{mode.title}: {won} of {deals} won ({won / deals:.1%}), {runs:.1f} runs on average; "
            f"a hint takes {statistics.median(times):.1f} ms (median), "
            f"{statistics.quantiles(times, n=100)[-1]:.0f} ms (99th percentile), {max(times):.0f} ms at most"
        )


if __name__ == "__main__":
    main()
