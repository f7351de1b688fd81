"""A result as text to paste into a chat. It gives no card away."""

from app.competition.contests.model import Contest
from app.competition.leaderboards.schemas import Leaderboard
from app.core.clock import clock_time
from app.play.players.caller import Caller
from spider_daily.messages import Phrase
from spider_daily.rules.cards import RUNS_TO_WIN

_HEADINGS = {
    "daily": Phrase("shared_daily", "%(site)s %(day)s · %(mode)s"),
    "challenge": Phrase("shared_challenge", "%(site)s challenge · %(mode)s"),
    "round": Phrase("shared_round", "%(site)s tournament, round %(round)s · %(mode)s"),
}
_FIGURES = Phrase(
    "shared_figures",
    "%(count)s move (par %(par)s) · %(time)s · rank %(rank)s of %(total)s",
    "%(count)s moves (par %(par)s) · %(time)s · rank %(rank)s of %(total)s",
)


def share_text(contest: Contest, leaderboard: Leaderboard, caller: Caller) -> str | None:
    if not (entry := leaderboard.me):
        return None
    wording, site = caller.language, caller.services.settings.site_name
    figures = _FIGURES(
        count=entry.moves,
        par=contest.par,
        time=clock_time(entry.elapsed_ms),
        rank=entry.rank,
        total=leaderboard.total,
    )
    lines = (
        wording.word(
            _HEADINGS[contest.kind](
                site=site, day=contest.day or "", round=contest.round_number or 0, mode=contest.mode.title
            )
        ),
        "🟩" * entry.runs + "⬜" * (RUNS_TO_WIN - entry.runs),
        wording.word(figures),
        f"{caller.origin}/contests/{contest.id}",
    )
    return "\n".join(lines)
