"""Plays the event against a real server with its limits on, and prints the refusals, waits and bytes."""

import asyncio
import resource
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

import click
import uvloop

from app.competition.tournaments.schemas import MAX_ROUNDS
from app.manage.admin.schemas import MAX_ROSTER
from benchmarks.school import long_cup
from benchmarks.school.event import Event, Pace
from benchmarks.school.recording import record
from benchmarks.school.teacher import Cup, Teacher
from benchmarks.servers import database, database_option, spider_server, wait_until_quiet

READERS = 300


@click.command()
@database_option
@click.option("--workers", default=1, show_default=True)
@click.option("--pupils", default=MAX_ROSTER, show_default=True, type=click.IntRange(1, MAX_ROSTER))
@click.option("--report-seconds", type=float, help="Wait this long for the reports, and not for them all.")
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A checkout of another release, which first plays as far as the race, on SQLite.",
)
def main(
    database_url: str | None, workers: int, pupils: int, report_seconds: float | None, against: Path | None
) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    if against:
        click.echo("The other release")
        with database(None) as url, _school(url, 1, pupils, against) as (teacher, event, cup):
            other_wait, other_bytes = uvloop.run(_up_to_the_race(event, teacher, cup, is_other=True))
            _show_totals(event)
        click.echo("This release")
    with database(database_url) as url, _school(url, workers, pupils, None) as (teacher, event, cup):

        async def whole_event() -> None:
            wait, race_bytes = await _up_to_the_race(event, teacher, cup, is_other=False)
            if against:
                click.echo(
                    f"  Against the other release: {wait / other_wait:.3f} of the wait for a board, "
                    f"{race_bytes / other_bytes:.3f} of the race's bytes"
                )
            await _finishing(event, teacher, cup, report_seconds)
            await _standings(event, teacher, url)

        uvloop.run(whole_event())
        _show_totals(event)
    if event.tally.refusals:
        raise SystemExit(1)


@contextmanager
def _school(
    url: str, workers: int, pupils: int, checkout: Path | None
) -> Iterator[tuple[Teacher, Event, Cup]]:
    """The first pupil's slip also serves the browser, which is recorded in a cup of its own."""
    with (
        spider_server(
            url, workers, checkout, SPIDER_RATE_LIMITS="on", SPIDER_TRUSTED_PROXIES="127.0.0.1"
        ) as server,
        closing(Teacher(server, url)) as teacher,
    ):
        slips = teacher.enrol(pupils)
        # A board of release 1.1.0 does not notice that its cup has been ended.
        recording = record(server.port, teacher, *slips[0], last_step="move" if checkout else "time is up")
        cup = teacher.hold_cup(3)
        wait_until_quiet(server)
        yield teacher, Event(server.port, recording, slips, cup, Pace()), cup


async def _up_to_the_race(event: Event, teacher: Teacher, cup: Cup, *, is_other: bool) -> tuple[float, float]:
    """The median wait for a board, and the race's bytes a second for each pupil."""
    guests = len(event.pupils)
    # Release 1.1.0 would let only 200 in from one address, and its boards would then be timed in a smaller crowd.
    _show("From the slip to the cup's page", await event.come_in(from_home=is_other))
    _show("To a playable board", boards := await event.start(cup.rounds[0]))
    moves, race_bytes = await event.race(teacher.winning_line(cup.rounds[0]))
    _show("A move", moves)
    click.echo(
        f"  The race: {race_bytes:,.0f} bytes a second each, {race_bytes * len(event.pupils) * 8e-6:.1f} Mbit/s in all"
    )
    await event.let_others_in(guests)
    if is_other:
        await event.leave()
    return median(boards), race_bytes


async def _finishing(event: Event, teacher: Teacher, cup: Cup, report_seconds: float | None) -> None:
    first, second = map(teacher.winning_line, cup.rounds[:2])
    _show("Finishing, with no report asked for", without := await event.finish(first, with_reports=False))
    _show("To the next round's board", await event.start(cup.rounds[1]))
    _show("Finishing, with reports", with_reports := await event.finish(second, with_reports=True))
    click.echo(f"  Finishing with reports against without: {median(with_reports) / median(without):.2f}")
    _show("A report", await event.wait_for_reports(report_seconds))
    await event.start(cup.rounds[2])
    await event.race(teacher.winning_line(cup.rounds[2])[:4])
    _show("A rank, when time is up for all at once", await event.run_out_of_time(lambda: teacher.end(cup)))
    await event.leave()


async def _standings(event: Event, teacher: Teacher, url: str) -> None:
    cup = await asyncio.to_thread(teacher.hold_cup, MAX_ROUNDS, for_all=True)
    players = long_cup.fill(url, cup.rounds)
    click.echo(f"  A cup of {MAX_ROUNDS} rounds and {players:,} players")
    _show("Its page, opened within five seconds", await event.read_standings(cup, READERS, 5))
    _show("Its page, opened in the same instant", await event.read_standings(cup, READERS, 0))
    await event.leave()


def _show(name: str, waits: list[float]) -> None:
    ordered = sorted(waits)
    p95 = ordered[(len(ordered) - 1) * 95 // 100]
    click.echo(
        f"  {name:40}{len(waits):6,}: median {median(waits):7.3f} s, p95 {p95:7.3f} s, worst {ordered[-1]:7.3f} s"
    )


def _show_totals(event: Event) -> None:
    tally = event.tally
    megabytes = (tally.received_bytes + tally.event_bytes) / 1e6
    click.echo(f"  {tally.requests:,} requests, {megabytes:,.0f} MB, {tally.refusals.total():,} refused")
    for refusal, count in tally.refusals.most_common():
        click.echo(f"  {count:8,} × {refusal}")


if __name__ == "__main__":
    main()
