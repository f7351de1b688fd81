"""A hint over HTTP, alone and while reviews run, and the engine's memory. Run as `python -m benchmarks.hints`."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from threading import Event

import click
import psutil

from benchmarks.servers import Server, database, spider_server
from spider_daily.client import Client, Game


@click.command()
@click.option("--deals", default=6, show_default=True, help="Four-suit games to play by hints, each way.")
def main(deals: int) -> None:
    with database(None) as url, spider_server(url) as server, Client(server.url) as client:
        client.register()
        waiting = client.deal()
        while client.request("GET", f"/games/{waiting.id}/hint")["chance"] is None:
            time.sleep(0.5)
        games = time_hints(client, "alone", range(deals))
        with reviewing(server, str(client.token), [game for game in games if game.status != "won"]):
            time_hints(client, "while reviews run", range(deals, 2 * deals))
        for game in games:
            time_report(client, game)
        [engine] = psutil.Process(server.pid).children()
        click.echo(f"the engine: {peak_mb(engine):.0f} MB at the highest")


def time_hints(client: Client, title: str, numbers: range) -> list[Game]:
    times, games = [], []
    for number in numbers:
        game = client.deal(seed=f"benchmark-{number}")
        while not game.finished:
            began = time.perf_counter()
            action = client.hint(game)
            times.append(1000 * (time.perf_counter() - began))
            game = client.play(game, action or "resign")
        games.append(game)
    click.echo(
        f"{title}: {len(times):,} hints; median {median(times):.0f} ms, "
        f"95th percentile {quantiles(times, n=20)[-1]:.0f}, most {max(times):.0f}"
    )
    return games


@contextmanager
def reviewing(server: Server, token: str, lost: list[Game]) -> Iterator[None]:
    if not lost:
        raise click.ClickException("No game was lost, so there is none to review. Play more deals.")
    stop = Event()

    def review_until_stopped() -> int:
        with Client(server.url, token) as client:
            for done in count():
                if stop.is_set():
                    break
                client.request("POST", f"/games/{lost[done % len(lost)].id}/review")
        return done

    with ThreadPoolExecutor(1) as pool:
        reviews = pool.submit(review_until_stopped)
        try:
            yield
        finally:
            stop.set()
        click.echo(f"  meanwhile: {reviews.result()} reviews, one after the other")


def time_report(client: Client, game: Game) -> None:
    began = time.perf_counter()
    client.request("GET", f"/games/{game.id}/report")
    click.echo(f"the report of {game.moves} moves, {game.status}: {time.perf_counter() - began:.1f} s")


def peak_mb(process: psutil.Process) -> float:
    """Linux keeps the peak; elsewhere the present size has to do."""
    try:
        with Path(f"/proc/{process.pid}/status").open() as status:
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) * 1024 / 1e6
    except FileNotFoundError:
        return process.memory_info().rss / 1e6


if __name__ == "__main__":
    main()
