"""A result as text to paste into a chat. It gives no card away."""

from app.clock import clock_time
from app.contests.model import Contest
from app.leaderboards.schemas import Board
from app.rules.cards import RUNS_TO_WIN
from app.rules.variants import MODES


def share_text(contest: Contest, board: Board, origin: str) -> str | None:
    if not (entry := board.me):
        return None
    return (
        f"Spider Daily {contest.day or 'challenge'} · {MODES[contest.mode].title}\n"
        f"{'🟩' * entry.runs}{'⬜' * (RUNS_TO_WIN - entry.runs)}\n"
        f"{entry.moves} move{'' if entry.moves == 1 else 's'} (par {contest.par}) · "
        f"{clock_time(entry.elapsed_ms)} · rank {entry.rank} of {board.total}\n"
        f"{origin}/contests/{contest.id}"
    )
