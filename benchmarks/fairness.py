"""How long a player's move takes beside one caller who does their worst. Run as `python -m benchmarks.fairness`.

It fails if a move takes 250 ms or is refused. The most processor time that the worker used during one move is
shown too, as other programs on the machine do not add to that.
"""

import asyncio
import multiprocessing
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from statistics import median
from threading import Event

import click
import httpx
import psutil

from benchmarks.floods import Flood, floods
from benchmarks.servers import Server, database, database_option, spider_server
from spider_daily.client import Client

LIMIT_MS = 250
_PAUSE_SECONDS = 0.02
_SHORTEST_SECONDS = 1
_ALLOWANCE_SECONDS = 60


@click.command()
@database_option
@click.option("--only", default="", help="Just the floods whose names hold this text.")
def main(database_url: str | None, only: str) -> None:
    with database(database_url) as url:
        with spider_server(url) as server:
            planned = [flood for flood in floods(server.url, url) if only in flood.name]
        with (
            spider_server(url, SPIDER_RATE_LIMITS="on", SPIDER_TRUSTED_PROXIES="127.0.0.1") as server,
            # A process of its own, so that sending the flood does not slow its stopwatch.
            ProcessPoolExecutor(1) as bystander,
            multiprocessing.Manager() as manager,
        ):

            def beside(flood: Flood, address: str) -> tuple[Counter[int], tuple[list[float], float, int]]:
                moving, stop = manager.Event(), manager.Event()
                timing = bystander.submit(time_moves, server, moving, stop)
                moving.wait(60)
                try:
                    answers = asyncio.run(send(server.url, flood, address))
                finally:
                    stop.set()
                return answers, timing.result()

            missed = []
            for number, flood in enumerate(planned, 1):
                answers, (times, worked, refused) = beside(flood, address := f"192.0.2.{number}")
                if answers.keys() == {429}:
                    # The floods before it have used up its player's allowance.
                    time.sleep(_ALLOWANCE_SECONDS)
                    answers, (times, worked, refused) = beside(flood, address)
                click.echo(
                    f"{flood.name:<44} median {median(times):4.0f} ms, worst {max(times):4.0f} ms, "
                    f"worker {worked:4.0f} ms, {refused} refused; the caller got {dict(answers)}"
                )
                if answers[404] or answers.keys() == {429}:
                    raise click.ClickException(f"{flood.name} did not reach its route")
                if refused or max(times) >= LIMIT_MS:
                    missed.append(flood.name)
    if missed:
        raise click.ClickException(f"Another player was held up by: {'; '.join(missed)}")


def time_moves(server: Server, moving: Event, stop: Event) -> tuple[list[float], float, int]:
    worker, most_worked = psutil.Process(server.pid), 0.0
    with Client(server.url) as client:
        client.register()
        path, headers = f"/api/v1/games/{client.deal().id}/", {"Authorization": f"Bearer {client.token}"}
    times, refused, routes = [], 0, cycle(["deal-stock", "undo"])
    with httpx.Client(base_url=server.url, headers=headers, timeout=60) as http:
        moving.set()
        while not stop.wait(_PAUSE_SECONDS):
            began, worked = time.perf_counter(), sum(worker.cpu_times()[:2])
            refused += not http.post(path + next(routes), json={}).is_success
            times.append(1000 * (time.perf_counter() - began))
            most_worked = max(most_worked, 1000 * (sum(worker.cpu_times()[:2]) - worked))
    return times, most_worked, refused


async def send(url: str, flood: Flood, address: str) -> Counter[int]:
    """From an address of its own, so that it has all of an address's allowances."""
    headers = {"X-Forwarded-For": address, "Content-Type": "application/json"}
    if flood.token:
        headers["Authorization"] = f"Bearer {flood.token}"
    unlimited = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    async with httpx.AsyncClient(base_url=url, headers=headers, timeout=600, limits=unlimited) as http:

        async def ask() -> int:
            async with http.stream(flood.method, flood.path, content=flood.body) as response:
                async for _ in response.aiter_raw():
                    if flood.path.endswith("/events"):
                        break
                return response.status_code

        at_least = asyncio.create_task(asyncio.sleep(_SHORTEST_SECONDS))
        statuses = await asyncio.gather(*(ask() for _ in range(flood.at_once)))
        await at_least
    return Counter(statuses)


if __name__ == "__main__":
    main()
