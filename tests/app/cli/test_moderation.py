import subprocess

from app.core.clock import DAY
from tests.support.servers import COMMAND, environment
from tests.support.visitors import PASSWORD, Visitor, unique


def test_players_are_listed_and_renamed_by_name_or_id(site, new_player):
    player, other = new_player(name=unique("100% rude")), new_player()
    listed = site.command("players", "list", "--search", player.name.upper()).output.splitlines()
    assert [line.split()[0] for line in listed] == ["ID", player.id]
    assert site.command("players", "rename", player.name, polite := unique("Polite")).exit_code == 0
    assert player.get("/me")["name"] == polite
    assert "already has that name" in site.command("players", "rename", other.id, polite).output
    assert "1 to 24 characters" in site.command("players", "rename", other.id, " ").output
    assert "no player has" in site.command("players", "ban", "nobody at all").output


def test_a_struck_result_leaves_its_boards_and_comes_back_when_restored(site, me, new_player):
    cheat = new_player()
    game = cheat.win(site.daily())["id"]
    me.finish(site.daily())

    def everything():
        boards = [me.leaderboard(site.daily(), undo=undo) for undo in (True, False)]
        return [*boards, me.get("/standings", suits=1), me.get(f"/contests/{site.daily()}/histogram")]

    before = everything()
    with me.watching(site.daily()) as events:
        for _ in range(2):
            site.command("results", "strike", game)
        events.until("leaderboard", lambda board: board["total"] == 1)
    *tables, histogram = everything()
    assert [(table["total"], table["me"]["rank"]) for table in tables] == [(1, 1)] * 3
    assert (histogram["bins"], cheat.enter(site.daily())["ranked"]) == ([], False)
    site.command("results", "restore", game)
    assert everything() == before


def test_results_are_listed_with_their_state(site, me, monkeypatch):
    monkeypatch.setattr("app.cli.results.system_clock", lambda: site.now)
    site.command("results", "strike", game := me.finish(site.daily())["id"])
    line = site.command("results", "list", site.daily()).output.splitlines()[1]
    assert line.split()[:6] == [game, "0", "0", "0:00", "human", "struck"]
    assert "No result" in site.command("results", "strike", "unknown").output


def test_a_ban_refuses_the_player_and_hides_their_results_until_it_is_lifted(site, me, nobody):
    contests = [site.daily(mode) for mode in ("spider-1", "spider-2", "spider-4")]
    me.add_password().finish(contests[0])
    me.enter(contests[1])
    site.command("results", "strike", me.finish(contests[2])["id"])
    site.command("players", "ban", me.name)
    assert (
        me.code("POST", "/games")
        == nobody.code("POST", "/session", {"name": me.name, "password": PASSWORD})
        == "banned"
    )
    site.next_day()
    assert [nobody.leaderboard(contest)["total"] for contest in contests] == [0, 0, 0]
    site.command("players", "unban", me.id)
    assert [me.leaderboard(contest)["total"] for contest in contests] == [1, 1, 0]


def test_a_reset_link_works_once_within_a_day_and_ends_every_token(site, me, monkeypatch):
    def new_reset():
        link = site.command(
            "players", "reset-link", me.name, "--url", "https://cards.example/"
        ).output.strip()
        return {"code": link.removeprefix("https://cards.example/reset#"), "password": "a new password"}

    monkeypatch.setattr("app.cli.audit.system_clock", lambda: site.now)
    expired = new_reset()
    site.now += DAY
    assert Visitor(site).code("POST", "/password-reset", expired) == "not_found"
    reset = new_reset()
    assert Visitor(site).post("/password-reset", reset)["id"] == me.id
    assert Visitor(site).code("POST", "/password-reset", reset) == "not_found"
    assert me.code("GET", "/me") == "unauthenticated"


def test_a_name_that_the_output_cannot_spell_is_escaped(shared_site):
    site = shared_site("sqlite")
    Visitor(site).register(name="Łucja Öz 山田")
    settings = environment(SPIDER_DATABASE_URL=site.database_url, PYTHONIOENCODING="cp1252")
    listed = subprocess.run([*COMMAND, "players", "list"], env=settings, capture_output=True, check=True)
    assert r"\u0141ucja Öz \u5c71\u7530" in listed.stdout.decode("cp1252")
