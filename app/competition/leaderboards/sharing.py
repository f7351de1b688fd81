"""A result as text to paste into a chat. It gives no card away."""

from app.competition.contests.medals import goals_of, medal_for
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
_FIGURES = Phrase("shared_figures", "%(count)s move · %(time)s", "%(count)s moves · %(time)s")
_RANK = Phrase("shared_rank", "rank %(rank)s of %(total)s")
_MEDALS = {"bronze": " 🥉", "silver": " 🥈", "gold": " 🥇"}


def share_text(contest: Contest, leaderboard: Leaderboard, caller: Caller) -> str | None:
    if not (entry := leaderboard.me):
        return None
    wording, site = caller.language, caller.services.settings.site_name
    figures = [_FIGURES(count=entry.moves, time=clock_time(entry.elapsed_ms))]
    if leaderboard.total > 1:
        figures.append(_RANK(rank=entry.rank, total=leaderboard.total))
    goals = goals_of(leaderboard.house) if contest.kind == "daily" else []
    medal = medal_for(goals, entry.runs, entry.hidden, entry.moves)
    lines = (
        wording.word(
            _HEADINGS[contest.kind](
                site=site, day=contest.day or "", round=contest.round_number or 0, mode=contest.mode.title
            )
        ),
        "🟩" * entry.runs + "⬜" * (RUNS_TO_WIN - entry.runs) + (_MEDALS[medal] if medal else ""),
        " · ".join(map(wording.word, figures)),
        f"{caller.origin}/contests/{contest.id}",
    )
    return "\n".join(lines)
