"""Running the coach over all the games of a run, on several cores."""

import multiprocessing
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from spider_daily.coach import Coach, Explanation
from spider_daily.evaluation.outcomes import Outcome
from spider_daily.evaluation.pool import set_worker_environment
from spider_daily.evaluation.worker import follow_parent


class Explained(NamedTuple):
    outcome: Outcome
    explanation: Explanation


def explain_games(coach: Coach, outcomes: Sequence[Outcome], jobs: int) -> Generator[Explained, None, None]:
    """In the order given."""
    records = [str(outcome.record) for outcome in outcomes]
    if (jobs := min(jobs, len(records))) == 1:
        yield from map(Explained, outcomes, map(coach, records))
        return
    set_worker_environment()
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), initializer=follow_parent)
    try:
        yield from map(Explained, outcomes, pool.map(coach, records))
    finally:
        pool.shutdown(cancel_futures=True)
