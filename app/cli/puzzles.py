"""`spider-daily mine-puzzles`: find new puzzles."""

import csv
import zlib
from itertools import count
from pathlib import Path

import click
from tqdm import tqdm

from spider_daily.puzzles.collection import read_puzzles, write_puzzles
from spider_daily.rules.modes import DAILY_MODES
from spider_daily.rules.seeds import layout_for


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--each",
    type=click.IntRange(1, 100_000),
    default=550,
    show_default=True,
    help="How many puzzles each of the four daily modes should have in the end.",
)
def mine_puzzles(file: Path, each: int) -> None:
    """Add puzzles from the expert's games to FILE, which is gzipped CSV and need not exist.

    Those that it holds stay as they are, and the package's own are in spider_daily/puzzles/puzzles.csv.gz.
    The file is saved after each mode.
    """
    # Imported late, since it compiles the kernels and `--help` should not wait for that.
    from spider_engine.puzzles.mining import Miner

    try:
        puzzles = read_puzzles(file) if file.exists() else []
        write_puzzles(file, puzzles)
    except (OSError, EOFError, ValueError, LookupError, csv.Error, zlib.error) as error:
        raise click.ClickException(f"Cannot use {file} as a file of puzzles: {error}") from None
    for mode in DAILY_MODES:
        miner = Miner(mode, each, (puzzle for puzzle in puzzles if puzzle.mode == mode))
        # The seeds depend on how many puzzles there were, so that a later run plays other games.
        prefix, numbers = f"puzzles-{len(puzzles)}", count()
        with tqdm(desc=mode.slug, total=each, initial=len(miner.puzzles), unit="puzzle", disable=None) as bar:
            while not miner.is_full:
                found = miner.mine_game(layout_for(f"{prefix}-{next(numbers)}", mode.suits))
                puzzles += found
                bar.update(len(found))
        write_puzzles(file, puzzles)
    click.echo(f"{file} has {len(puzzles):,} puzzles.")
