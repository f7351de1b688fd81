"""Loading the coach for a command, and running it with a progress bar."""

from collections.abc import Sequence
from contextlib import closing

import click
from tqdm import tqdm

from spider_daily.coach import Coach, NoCoach, find_coach
from spider_daily.evaluation.explaining import Explained, explain_games
from spider_daily.evaluation.outcomes import Outcome


def load_coach() -> Coach:
    """In this process, so that the kernels are compiled once and the workers find them in the cache."""
    try:
        offered = find_coach()
    except NoCoach as error:
        raise click.ClickException(str(error)) from None
    # With `disable=None`, a bar shows only on a terminal.
    with tqdm(bar_format="Loading the coach (the first run compiles it)…", leave=False, disable=None):
        coach: Coach = offered.load()
    return coach


def explain_with_progress(coach: Coach, outcomes: Sequence[Outcome], jobs: int) -> list[Explained]:
    with closing(explain_games(coach, outcomes, jobs)) as explained:
        return list(tqdm(explained, "the coach", len(outcomes), leave=False, unit="game", disable=None))
