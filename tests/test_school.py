"""A small run of `benchmarks.school`, on a server whose limits for an address are far below the size of the class."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import uvloop

from benchmarks.school.event import Event, Pace
from benchmarks.school.recording import record
from benchmarks.school.teacher import Teacher
from benchmarks.servers import Server
from tests.support.servers import ServerProcess, command_after, environment

PUPILS = 24
# Whatever honest pupils would run into if it still counted them by their address.
_TIGHT = command_after(
    "from app.core.throttling.rates import Rate",
    "from app.competition.leaderboards import live",
    "Rate.PASSWORDS.most = Rate.LINK_CODES.most = Rate.SHORT_CODES.most = 9",
    "live.MAX_STREAMS_OF_STRANGERS = 1",
)


@pytest.mark.slow
def test_no_honest_request_is_refused(tmp_path, database_url):
    with ServerProcess(tmp_path, database_url, command=_TIGHT, SPIDER_RATE_LIMITS="on") as process:
        server = Server(process.url, process.process.pid, environment(SPIDER_DATABASE_URL=database_url), None)
        with closing(Teacher(server, database_url)) as teacher:
            slips = teacher.enrol(PUPILS)
            # On a thread, since another test's browser may have an event loop running on this one.
            with ThreadPoolExecutor() as thread:
                recording = thread.submit(record, server.port, teacher, *slips[0]).result()
                cup = teacher.hold_cup(2)
                event = Event(
                    server.port, recording, slips, cup, Pace(0, 0, racing=1, a_move=0.3, finishing=0)
                )
                waits = thread.submit(uvloop.run, play(event, cup, teacher)).result()
    assert event.tally.refusals == {}
    assert [len(each) for each in waits] == [PUPILS] * 5
    assert event.tally.requests > 100 * PUPILS
    assert event.tally.event_bytes > 0


async def play(event, cup, teacher):
    line = teacher.winning_line(cup.rounds[0])[:10]
    arrivals = await event.come_in()
    await event.let_others_in(PUPILS)
    boards = await event.start(cup.rounds[0])
    await event.race(line)
    endings = await event.finish(line, with_reports=True)
    reports = list(await event.wait_for_reports(600))
    await event.start(cup.rounds[1])
    ranks = await event.run_out_of_time(lambda: teacher.end(cup))
    await event.leave()
    return arrivals, boards, endings, reports, ranks
