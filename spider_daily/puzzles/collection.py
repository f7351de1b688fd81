"""The file of puzzles: gzipped CSV, to which new ones are only ever appended."""

import csv
import gzip
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import cast

from spider_daily.puzzles.puzzle import Goal, Puzzle
from spider_daily.rules.actions import Move, as_line, parse_line
from spider_daily.rules.modes import MODES
from spider_daily.rules.positions import Position

SHIPPED = Path(__file__).with_name("puzzles.csv.gz")


@cache
def shipped() -> Mapping[str, Puzzle]:
    """The puzzles that come with the package, by id, oldest first."""
    return {puzzle.id: puzzle for puzzle in read_puzzles(SHIPPED)}


def read_puzzles(path: Path) -> list[Puzzle]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return [
            Puzzle(
                MODES[mode],
                Position.from_text(table),
                cast("Goal", goal),
                cast("tuple[Move, ...]", parse_line(solution)),
                tuple(themes.split()),
                int(rating),
            )
            for mode, table, goal, solution, themes, rating in csv.reader(file)
        ]


def write_puzzles(path: Path, puzzles: Iterable[Puzzle]) -> None:
    unfinished = path.with_suffix(".part")
    with gzip.open(unfinished, "wt", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            (
                each.mode.slug,
                each.table.to_text(),
                each.goal,
                as_line(each.solution),
                " ".join(each.themes),
                each.first_rating,
            )
            for each in puzzles
        )
    unfinished.replace(path)
