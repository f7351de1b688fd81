import pytest

from app.core.clock import HOUR
from spider_daily import Game
from spider_daily.strategies import level_1
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import unique

FALTERING = "def choose(view): return level_1(view) if view.moves < 5 else 1 / 0"


pytestmark = pytest.mark.any_database


def test_a_bot_is_one_player_with_one_ranked_game_however_often_it_is_run(command, site, nobody, tmp_path):
    name = unique("Bot")
    arguments = ("enter", "app:choose", site.url, "--name", name, "--suits", "1")
    broken = command(FALTERING, *arguments)
    assert (broken.returncode, "left open" in broken.stdout, "ZeroDivisionError" in broken.stderr) == (
        1,
        True,
        True,
    )
    assert nobody.ranking(site.daily(), kind="bot") == []

    mended, again = (command("choose = level_1", *arguments) for _ in range(2))
    assert (mended.returncode, again.returncode, "already played" in again.stdout) == (0, 0, True)
    assert "going on after move 5" in mended.stderr
    (entry,) = nobody.leaderboard(site.daily(), kind="bot")["entries"]
    offline = Game(seed=site.seed_of(site.daily()), suits=1).play_out(level_1)
    assert (entry["player"]["name"], entry["moves"], entry["hidden"]) == (name, offline.moves, offline.hidden)
    assert nobody.ranking(site.daily("spider-2"), kind="bot") == []
    assert f"{site.url}/games/{entry['game']}/replay (opens at " in mended.stdout
    assert f"{site.url}/contests/{site.daily()}?kind=bot" in mended.stdout
    (file,) = (tmp_path / "config").rglob("tokens/*")
    assert file.name.startswith(site.url.removeprefix("http://").replace(":", "-") + "-bot")
    assert file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("source", "options", "moves"),
    [(FALTERING, ["--resign"], 5), ("choose = lambda _: ['deal', 'undo']", [], 100)],
)
@pytest.mark.slow
def test_a_loop_is_resigned_and_an_error_if_asked(command, site, new_player, source, options, moves):
    bot = new_player(kind="bot")
    run = command(
        source, "enter", "app:choose", f"{site.url}/contests/{site.daily()}", *options, SPIDER_TOKEN=bot.token
    )
    assert (run.returncode, bot.leaderboard(site.daily(), kind="bot")["me"]["moves"]) == (0, moves), (
        run.stderr
    )


def test_a_rehearsal_plays_by_the_contests_rules_and_spends_no_ranked_game(command, site, new_player):
    site.wait_for_solver()
    bot = new_player(kind="bot")
    contest = bot.post("/contests", {"suits": 1, "rules": {"undo": False}}, 201)["id"]
    arguments = ("enter", "app:choose", f"{site.url}/contests/{contest}", "--rehearse")
    run = command(FALTERING, *arguments, SPIDER_TOKEN=bot.token)
    assert (run.returncode, "ZeroDivisionError" in run.stderr) == (1, True)
    (game,) = bot.get("/games")["games"]
    assert (game["contest"], game["status"], game["rules"]["undo"]) == (None, "resigned", False)
    assert f"watch app:choose --seed={game['seed']} --variant=spider --suits=1 --no-undo\n" in run.stdout
    assert bot.get(f"/contests/{contest}")["entry"] is None


def test_a_forgotten_return_spends_no_daily(command, site, new_player):
    bot = new_player(kind="bot")
    run = command("def choose(view): level_1(view)", "enter", "app:choose", site.url, SPIDER_TOKEN=bot.token)
    assert (run.returncode, run.stderr.count("`return` missing")) == (1, 4)
    assert [contest["entry"]["status"] for contest in bot.get("/daily")["contests"]] == ["playing"] * 4


@pytest.mark.slow
def test_a_wrong_token_or_address_is_one_line(command, site, me):
    for arguments, said in [
        ([site.url, "--token", me.token], "a person's account"),
        ([site.url, "--token", "stale"], "does not know this token"),
        ([site.url, "--name", me.name], "If it is yours"),
        ([f"{site.url}/rules"], f"{site.url}/rules: "),
    ]:
        run = command("", "enter", "app:level_1", *arguments)
        assert (run.returncode, len(run.stderr.splitlines()), said in run.stderr) == (1, 1, True), run.stderr


def test_an_invited_bot_plays_a_tournaments_open_rounds(command, site, new_player):
    host = new_player().as_operator()
    path, _ = hold_tournament(host, a_round(site), a_round(site, opens_in=HOUR))
    with site.set_to(sign_up="invite"):
        link = host.post("/admin/invitations", {"uses": 1, "days": 1, "reason": "Bots"}, 201)["link"]
        run = command(
            "choose = lambda view: 'resign'", "enter", "app:choose", site.url + path, "--invitation", link
        )
    assert (run.returncode, "next round opens at" in run.stdout) == (0, True), run.stderr
    assert [entry["rounds"] for entry in host.get(f"{path}/standings", kind="bot")["entries"]] == [[0, None]]
