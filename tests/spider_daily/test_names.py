"""The library's promise. A name may be added here, and never taken away."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import spider_daily
import spider_daily.client
import spider_daily.env
import spider_daily.puzzles
import spider_daily.strategies

MODULES = {
    spider_daily: "ApiError Client Game Looping Malformed Move Refusal Strategy View",
    spider_daily.env: "ACTIONS SpiderEnv observe",
    spider_daily.puzzles: "Goal Puzzle shipped",
    spider_daily.strategies: "level_1 level_2",
}
MODELS = """
    Analysis ApiError Batch Client Column Contest Decision Entrant Entry Frame Game Hint Leaderboard League
    LeagueSummary MonthOfMedals Move NewRound Player Problem Progress Record Report Review Round Rules Standing Step
    Tournament TournamentStanding TournamentStandings Attempt Mistake Puzzle Verdict
"""
VIEW = """
    can_deal can_redo can_undo columns completed hidden history legal_actions legal_moves moves position rules
    sample score status stock_rows suits unseen variant won
"""
CLASSES = {
    spider_daily.View: VIEW,
    spider_daily.Game: f"{VIEW} copy from_record play play_out seed to_record undo view",
    spider_daily.Move: "count source target",
    spider_daily.Client: """
        advice analysis branch challenge challenges close contest contest_replay create_league dailies deal enter
        events game games hint join_league leaderboard league league_leaderboard league_standings leagues
        leave_league me medals open_record own_entry play play_all play_out progress record register rematch rename
        replay report request review standings view
        attempt daily_puzzle mistake next_puzzle puzzle try_again
        create_tournament tournament tournament_events tournament_standings tournaments
    """,
}


def test_the_names_are_these_and_no_others():
    for module, names in {**MODULES, spider_daily.client: MODELS}.items():
        assert sorted(module.__all__) == sorted(names.split())
        assert all(getattr(module, name) for name in module.__all__)
    for kind, names in CLASSES.items():
        assert {name for name in dir(kind) if name[0] != "_"} == set(names.split())


def test_each_is_in_the_manual():
    page = (Path(__file__).parents[2] / "docs/library.md").read_text()
    names = " ".join([*MODULES.values(), *CLASSES.values()]).split()
    assert [name for name in names if not re.search(rf"`[^`\n]*\b{name}\b[^`\n]*`", page)] == []


@pytest.mark.parametrize(
    ("prelude", "heavy"),
    [("sys.modules['gymnasium'] = None", set()), ("", {"gymnasium", "numpy"})],
    ids=["without the extra gym", "with it"],
)
def test_playing_loads_nothing_heavy_but_the_extra(prelude, heavy):
    script = f"""
import sys; {prelude}
import spider_daily
spider_daily.Game().play('deal')
print(*(name for name, module in sys.modules.items() if module))
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"app", "gymnasium", "httpx", "numpy", "pydantic"}.intersection(loaded) == heavy
