import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import func, select

from app.core.db.tables import actions, games, jobs, packed_logs
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import enqueue
from app.play.games import packing
from app.play.games.packed_log import pack, unpack
from spider_daily.rules.actions import Command, Move
from spider_daily.rules.seeds import layout_for
from tests.app.core.db.releases import assert_whole, copy_of, kept_from
from tests.support.deals import EASY, as_json
from tests.support.servers import ServerProcess, command_after, eventually
from tests.support.sites import Site
from tests.support.visitors import Visitor

COLUMNS = st.integers(0, 9)
ACTIONS = st.sampled_from(Command) | st.builds(Move, COLUMNS, COLUMNS, st.integers(1, 104))
# It dies in its second step, between storing a packed log and the commit.
DYING_SERVER = command_after(
    "import itertools, os, app.play.games.packing as packing, app.play.games.store as store",
    "packing.GAMES_A_STEP, pack_log, count = 2, store.pack_log, itertools.count(1)",
    "store.pack_log = lambda *given: (pack_log(*given), next(count) == 4 and os._exit(9))",
)


@given(st.lists(st.tuples(ACTIONS, st.integers(0, 2**40) | st.integers(0, 200))))
def test_any_log_comes_back_as_it_went_in(log):
    assert unpack(pack(log)) == log


def test_the_stored_format_stays_as_it_is():
    log = [
        (Move(3, 7, 1), 0),
        (Move(9, 0, 12), 3000),
        (Command.DEAL, 3001),
        (Command.UNDO, 3000),
        (Command.REDO, 3064),
    ]
    assert pack(log).hex(" ") == "25 00 be 0c f0 2e c8 02 c9 01 ca 80 01"


def stored_as(server, game):
    """How many rows it has, and how many packed logs."""
    serial = select(games.c.serial).where(games.c.id == game["id"]).scalar_subquery()
    with server.database() as connection:
        return tuple(
            connection.scalar(select(func.count()).where(table.c.game_serial == serial))
            for table in (actions, packed_logs)
        )


def all_about(me, played):
    reads = [me.get(f"/games/{game['id']}/{part}") for game in played for part in ("record", "replay")]
    return reads, [game["actions"] for game in me.get("/me/export")["games"]]


def play_slowly(site, me):
    game = me.deal(seed="spider")
    for pause, action in ((700, "0>3:1"), (90_000, "deal"), (3, "undo"), (0, "redo")):
        site.now += pause
        game = me.play(game, action)
    return me.play(game, "resign")


def test_a_game_is_packed_however_it_ends(site, me, new_player):
    resigned, won, left = play_slowly(site, me), me.win(site.daily()), new_player()
    expired, unfinished = left.play(left.enter(site.daily()), "deal"), me.play(me.deal(), "deal")
    site.next_day()
    imported = me.deal(**me.get(f"/games/{won['id']}/record"))
    left.get("/me/statistics")
    assert [stored_as(site, game) for game in (resigned, won, expired, imported)] == [(0, 1)] * 4
    assert stored_as(site, unfinished) == (1, 0)
    frames = me.get(f"/games/{resigned['id']}/replay")["frames"][1:]
    assert [(frame["action"], frame["elapsed_ms"]) for frame in frames] == [
        ("0>3:1", 700),
        ("deal", 90_700),
        ("undo", 90_703),
        ("redo", 90_703),
    ]
    assert me.get(f"/games/{imported['id']}/record") == me.get(f"/games/{won['id']}/record")


def test_a_contests_finished_game_keeps_its_cards_only_as_their_seed(site, me):
    won = me.win(site.daily())
    site.next_day()
    with site.database() as connection:
        assert connection.scalar(select(games.c.layout).where(games.c.id == won["id"])) == ""
    seed = me.get(f"/contests/{won['contest']}")["seed"]
    assert me.get(f"/games/{won['id']}/record")["layout"] == as_json(layout_for(seed, won["suits"]))


def test_a_winning_batch_sent_again_is_known_in_the_packed_log(site, me):
    game, win = me.play(me.enter(site.daily()), "deal", "undo"), site.solution_of(site.daily())
    assert me.play_all(game, win) == me.play_all(game, win)


def test_a_long_game_is_left_to_a_job(site, me):
    game = me.play(
        me.deal(**EASY, actions=["deal", "undo"] * (packing.MOST_PACKED_AT_ONCE // 2 + 1)), "resign"
    )
    before = all_about(me, [game])
    site.wait_for_jobs()
    assert (stored_as(site, game), all_about(me, [game])) == ((0, 1), before)


@pytest.mark.slow
def test_packing_earlier_games_survives_a_kill_and_changes_no_record_or_replay(
    tmp_path, database_url, monkeypatch
):
    monkeypatch.setattr("app.play.games.finishing.pack_soon", lambda *_: None)
    with Site(database_url) as site:
        me = Visitor(site).register()
        played, unfinished = [play_slowly(site, me) for _ in range(7)], me.play(me.deal(), "deal")
        before = all_about(me, played)
    with site.database(writing=True) as connection:
        enqueue(connection, JobKind.PACK, "0-8", 0)

    dying = ServerProcess(tmp_path, database_url, command=DYING_SERVER)
    dying.launch()
    try:
        assert dying.process.wait(120) == 9
    finally:
        dying.kill()
    assert [stored_as(site, game) for game in played] == [(0, 1)] * 2 + [(4, 0)] * 5

    # By its clock, the dead server's lease has long run out.
    with Site(database_url, now=site.now) as site:
        eventually(lambda: not is_packing(site))
        me = Visitor(site, me.token)
        assert [stored_as(site, game) for game in played] == [(0, 1)] * 7
        assert all_about(me, played) == before
        assert me.play(unfinished, "undo")["stock_rows"] == 5


def test_the_games_of_the_first_release_are_packed_and_stay_whole(tmp_path):
    url = copy_of("1.0.0", tmp_path)
    with Site(url, now=kept_from("1.0.0")["now"]) as site:
        eventually(lambda: not is_packing(site))
        with site.database() as connection:
            assert connection.scalar(select(func.count()).select_from(packed_logs))
            assert not connection.execute(
                select(actions).join(games).where(games.c.outcome.is_not(None))
            ).all()
    assert_whole(url, "1.0.0")


def is_packing(server):
    with server.database() as connection:
        return bool(connection.execute(select(jobs).where(jobs.c.kind == JobKind.PACK.label)).first())
