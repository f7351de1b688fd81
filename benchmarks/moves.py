"""Moves a second, their latency, and a worker's memory. Run as `python -m benchmarks.moves`; it needs wrk."""

import asyncio
import resource
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median, quantiles
from urllib.parse import urlsplit

import click
import psutil

from benchmarks.crowd import Crowd, wrk
from benchmarks.servers import Server, database, database_option, empty_server, spider_server
from spider_daily.client import Client

PLAYERS = 2048
CONNECTIONS = 64
ROUNDS, ROUND_SECONDS = 15, 2
BATCH = 50
STREAMS = 1000
RESULTS_A_SECOND = 5
# A deal that keeps the solver at work for all the time that it is given.
HARD_SEED = "pysol:14934"


@click.command()
@database_option
@click.option("--workers", default=1, show_default=True)
@click.option("--seconds", default=10, show_default=True, help="The length of each run for latency.")
@click.option(
    "--rate-limits", type=click.Choice(["off", "on"]), default="off", help="`on` measures throughput alone."
)
@click.option("--memory", is_flag=True, help="Instead, follow a worker's memory over a million actions.")
def main(database_url: str | None, workers: int, seconds: int, rate_limits: str, memory: bool) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    with database(database_url) as url:
        with spider_server(url) as server:
            crowd = Crowd(server.url, url, PLAYERS)
        with spider_server(url, workers, SPIDER_RATE_LIMITS=rate_limits, SPIDER_HOUSE_PLAYERS="on") as server:
            crowd.warm_up(server.url, CONNECTIONS)
            if memory:
                follow_memory(server, crowd)
                return
            rate = throughput(server, crowd)
            if rate_limits == "off":
                latency(server, crowd, seconds, rate / 2)


def throughput(server: Server, crowd: Crowd) -> float:
    """In short rounds by turns, as a machine's speed drifts. The batches also take the games past their openings."""
    with empty_server() as empty:

        def one_round(*batches: int) -> list[float]:
            runs = [wrk(empty.url, CONNECTIONS, ROUND_SECONDS)]
            runs += [crowd.play(server.url, CONNECTIONS, ROUND_SECONDS, batch=size) for size in batches]
            if any(run.errors for run in runs):
                raise click.ClickException(f"There were errors: {'; '.join(map(str, runs))}")
            return [run.rate for run in runs]

        early = [one_round(1) for _ in range(ROUNDS)]
        later = [one_round(BATCH, 1) for _ in range(ROUNDS // 2)]
    for name, rounds in ("openings", early), ("all through the game", later):
        low, middle, high = quantiles(each[-1] / each[0] for each in rounds)
        click.echo(
            f"{name}: {median(each[-1] for each in rounds):,.0f} moves/s, "
            f"{middle:.3f} of an empty route (quartiles {low:.3f} and {high:.3f})"
        )
    gain = median(BATCH * batches / moves for _, batches, moves in later)
    click.echo(f"batches of {BATCH} play {gain:.1f} times as many actions")
    return median(each[-1] for each in later)


def latency(server: Server, crowd: Crowd, seconds: int, rate: float) -> None:
    def paced() -> str:
        """A connection's round is its pause and its request, so trial runs say how long to pause."""
        round_ms = 1000 * CONNECTIONS / rate
        pause_ms = 0.8 * round_ms
        for _ in range(2):
            trial = crowd.play(server.url, CONNECTIONS, 4, pause_ms)
            pause_ms = max(1, pause_ms + round_ms - 1000 * CONNECTIONS / trial.rate)
        return str(crowd.play(server.url, CONNECTIONS, 2 * seconds, pause_ms))

    click.echo(f"half load ({rate:,.0f}/s): {paced()}")
    with busy(server, crowd.contest) as done:
        click.echo(f"the same, with the solver, the jobs and {STREAMS:,} streams: {paced()}")
    click.echo(f"  meanwhile: {dict(done)}")
    click.echo(f"512 connections: {crowd.play(server.url, 512, seconds)}")
    click.echo(f"memory of the first process: {resident_mb(server):.0f} MB")


def follow_memory(server: Server, crowd: Crowd) -> None:
    actions = errors = 0
    while actions < 1_000_000:
        run = crowd.play(server.url, CONNECTIONS, 30)
        actions, errors = actions + run.requests, errors + run.errors
        click.echo(f"{actions:>9,} actions, {errors} errors: {resident_mb(server):.1f} MB")


def resident_mb(server: Server) -> float:
    return psutil.Process(server.pid).memory_info().rss / 1e6


@contextmanager
def busy(server: Server, contest: str) -> Iterator[Counter[str]]:
    """Keeps the solver searching, the jobs at work, and the streams of `contest` open and fed with results."""
    done: Counter[str] = Counter()
    stop = threading.Event()

    def search() -> None:
        with Client(server.url) as client:
            client.register()
            game = client.deal(seed=HARD_SEED)
            while not stop.is_set():
                client.request("POST", f"/games/{game.id}/analysis")
                done["searches"] += 1

    def make_jobs() -> None:
        """The house players take longer over a challenge than the wait for the next."""
        with Client(server.url) as client:
            while not stop.wait(1):
                client.register()
                client.request("POST", "/contests", {"suits": 4})
                done["challenges"] += 1

    def finish_games() -> None:
        with Client(server.url) as client:
            while not stop.wait(1 / RESULTS_A_SECOND if done["results"] >= 50 else 0):
                client.register(kind="human")
                client.play(client.enter(contest), "resign")
                done["results"] += 1

    class Watcher(asyncio.Protocol):
        def data_received(self, data: bytes) -> None:
            done["events"] += data.count(b"event: leaderboard")

    async def watch() -> None:
        address, transports = urlsplit(server.url), []
        for _ in range(STREAMS):
            transport, _ = await asyncio.get_running_loop().create_connection(
                Watcher, "127.0.0.1", address.port or 80
            )
            transport.write(
                f"GET /api/v1/contests/{contest}/events HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode()
            )
            transports.append(transport)
        await asyncio.to_thread(stop.wait)
        done["streams still open"] = sum(not transport.is_closing() for transport in transports)
        for transport in transports:
            transport.close()

    threads = [
        threading.Thread(target=job)
        for job in (search, make_jobs, finish_games, lambda: asyncio.run(watch()))
    ]
    for thread in threads:
        thread.start()
    try:
        while done["events"] < 2 * STREAMS and all(thread.is_alive() for thread in threads):
            stop.wait(0.1)
        yield done
    finally:
        stop.set()
        for thread in threads:
            thread.join()


if __name__ == "__main__":
    main()
