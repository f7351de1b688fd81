import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

from app.competition.leaderboards.watched_contest import WatchedContest
from app.core.clock import MINUTE
from app.core.db.pubsub import publish
from tests.support.servers import eventually
from tests.support.sites import Site
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import Visitor, unique


def test_a_stream_opens_with_the_top_page_and_follows_results_and_names(site, me, nobody):
    with nobody.watching(site.daily()) as events:
        assert events.until("leaderboard") == nobody.leaderboard(site.daily())
        assert len(events.seen) == 1
        me.finish(site.daily())
        assert events.until("leaderboard")["entries"][0]["player"]["id"] == me.id
        name = me.call("PATCH", "/me", {"name": unique("Renamed")})["name"]
        assert events.until("leaderboard")["entries"][0]["player"]["name"] == name


def test_a_burst_of_results_is_merged(site, new_player, nobody):
    games = [(player := new_player(), player.enter(site.daily())) for _ in range(20)]
    began = time.monotonic()
    with nobody.watching(site.daily()) as events:
        for player, game in games:
            player.play(game, "resign")
        events.until("leaderboard", lambda board: board["total"] == 20)
        # Four a second at most, however long a busy machine takes over the burst.
        assert [name for name, _ in events.seen].count("leaderboard") <= 2 + 4 * (time.monotonic() - began)


def test_a_challenge_sends_progress_and_then_its_end(site, me, nobody):
    site.wait_for_solver()
    challenge = me.post("/contests", {"suits": 1, "duration_s": 30}, 201)["id"]
    site.now += 29_000
    with nobody.watching(challenge) as events:
        me.play(me.enter(challenge), "deal")
        events.until("progress", lambda race: [each["moves"] for each in race["entrants"]] == [1])
        site.now += MINUTE
        assert events.until("leaderboard", lambda board: board["total"])["entries"][0]["moves"] == 1
        assert events.until("contest")["seed"]


def test_a_reader_who_stops_reading_holds_nobody_up_misses_only_stale_events_and_is_forgotten(
    site, new_player, nobody
):
    # A socket would take megabytes before it blocked, so this reader is the stream itself, left at its `yield`.
    live = site.app.state.live
    stalled = live.stream(WatchedContest(site.daily(), "human"), ["stalled"], None)
    assert b'"total":0' in site.on_its_loop(anext(stalled))
    with nobody.watching(site.daily()) as events:
        for total in (1, 2, 3):
            new_player().finish(site.daily())
            events.until("leaderboard", lambda leaderboard, total=total: leaderboard["total"] == total)
    assert re.findall(rb'"total":(\d)', site.on_its_loop(anext(stalled))) == [b"3"]
    site.on_its_loop(stalled.aclose())
    eventually(lambda: live.open_streams == 0, seconds=10)


def test_a_stream_is_read_only_when_its_contest_has_changed_and_woken_only_by_news(database_url, monkeypatch):
    monkeypatch.setattr("app.competition.leaderboards.live_channels._HEARTBEAT_SECONDS", 3600)
    reads, read = Counter(), WatchedContest.read

    def counted(subject, connection, now):
        reads[subject.id] += 1
        return read(subject, connection, now)

    monkeypatch.setattr(WatchedContest, "read", counted)
    # On a shared site, another test's job could publish that anything may have changed.
    site = Site(database_url, backups=False)
    site.fresh_month()
    quiet, busy, results = site.daily(), site.daily("spider-2"), count(1)

    def play_elsewhere():
        """Topics arrive in order, so all that was published before has then been heard."""
        for total in islice(results, 2):
            Visitor(site).register().finish(busy)
            elsewhere.until("leaderboard", lambda leaderboard, total=total: leaderboard["total"] == total)

    with ThreadPoolExecutor(1) as pool, site, Visitor(site).watching(busy) as elsewhere:
        site.wait_for_database_jobs()
        play_elsewhere()
        stream = site.app.state.live.stream(WatchedContest(quiet, "human"), ["quiet"], None)
        assert b'"total":0' in site.on_its_loop(anext(stream))
        # A stream that is woken without news sends a comment.
        sent_next = pool.submit(site.on_its_loop, anext(stream))
        play_elsewhere()
        assert (reads[quiet], sent_next.done()) == (1, False)

        with site.database(writing=True) as connection:
            publish(connection, quiet)
        eventually(lambda: reads[quiet] > 1)
        play_elsewhere()
        assert (reads[quiet], sent_next.done()) == (2, False)

        Visitor(site).register().finish(quiet)
        assert b'"total":1' in sent_next.result()
        site.on_its_loop(stream.aclose())


def test_a_race_shows_the_furthest_and_not_the_first_and_a_brief_stream_only_its_leaders(
    site, me, new_player, monkeypatch
):
    monkeypatch.setattr("app.competition.leaderboards.watched_contest.MOST_SHOWN", 10)
    _, (race,) = hold_tournament(me, a_round(site))
    for _ in range(11):
        new_player().finish(race, "deal")
    me.enter(race)
    for brief, entrants, entries in (False, 10, 11), (True, 9, 1):
        with me.watching(race, brief=brief) as events:
            leaderboard, progress = events.until("leaderboard"), events.until("progress")
        assert (leaderboard["total"], len(leaderboard["entries"])) == (11, entries)
        assert (progress["playing"], len(progress["entrants"])) == (1, entrants)
        assert progress["entrants"][0]["player"]["id"] == me.id


def test_a_race_waits_by_the_bytes_that_it_has_sent_and_a_daily_does_not(site, me, monkeypatch):
    monkeypatch.setattr("app.competition.leaderboards.live_channels._BYTES_A_SECOND", 1_000_000)
    _, (race,) = hold_tournament(me, a_round(site))
    with me.watching(race) as first, me.watching(race) as second, me.watching(site.daily()) as daily:
        for events in first, second, daily:
            events.until("contest")
        racing, calm = (
            site.app.state.live._channels[WatchedContest(each, "human")] for each in (race, site.daily())
        )
        assert racing._seconds_to_send({}) == 2 * len(b"".join(racing.events.values())) / 1_000_000
        assert racing._seconds_to_send(racing.events) == calm._seconds_to_send({}) == 0
