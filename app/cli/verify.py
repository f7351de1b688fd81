import json
import re
from datetime import date, timedelta

import click
import httpx
from pydantic import ValidationError

from app.cli.auditing import Audit
from spider_daily.client import ApiError, Client, Contest
from spider_daily.rules.errors import Malformed

_ADDRESS = re.compile(
    r"(?P<site>https?://[^?#\s]+?)(?:/api/v1)?(?:/contests/(?P<contest>[\w-]+))?/?(?:[?#].*)?"
)
# Enough to wait out a rate limit on a long board.
_PATIENCE_SECONDS = 90


@click.command()
@click.argument("url")
@click.option("--commitment", help="The commitment as you noted it while the contest was open.")
def verify(url: str, commitment: str | None) -> None:
    """Check a final contest: its commitment, its deal, its par, and every ranked game against its result.

    URL is the contest's page, or the site's for its latest final dailies.
    """
    address = _ADDRESS.fullmatch(url.strip())
    if not address:
        raise click.ClickException("URL must look like https://HOST/contests/ID")
    if commitment and not address["contest"]:
        raise click.ClickException("--commitment needs the address of one contest")
    try:
        with Client(address["site"], patience=0) as client:
            contests = [client.contest(address["contest"])] if address["contest"] else _latest_final(client)
            client.patience = _PATIENCE_SECONDS
            sound = [_report(client, contest, commitment) for contest in contests]
    except ApiError as error:
        raise click.ClickException(_plain(error.detail)) from None
    except (httpx.TransportError, httpx.InvalidURL) as error:
        raise click.ClickException(f"cannot reach {address['site']}: {error}") from None
    except (json.JSONDecodeError, ValidationError, Malformed, KeyError, TypeError):
        raise click.ClickException(f"{address['site']} does not answer as a Spider Daily server") from None
    if not all(sound):
        raise SystemExit(1)


def _latest_final(client: Client) -> list[Contest]:
    day = date.fromisoformat(client.request("GET", "/daily")["date"]) - timedelta(days=1)
    contests = client.dailies(day)
    return contests if contests[0].state == "final" else client.dailies(day - timedelta(days=1))


def _report(client: Client, contest: Contest, noted_commitment: str | None) -> bool:
    if contest.state != "final":
        raise click.ClickException(
            _plain(f"{contest.id} is final at {contest.final_at:%Y-%m-%d %H:%M:%S} UTC. ")
            + _plain(f"Until then, note its commitment: {contest.commitment}")
        )
    audit = Audit(contest)
    faults = list(audit.contest_faults(noted_commitment))
    for kind in ("human", "bot"):
        faults += audit.board_faults(client.leaderboard(contest.id, kind), client.record)
    for fault in faults:
        click.echo(_plain(f"FAULT  {contest.id}: {fault}"))
    if not faults:
        checked = f"commitment, deal and par hold; ranked games replayed: {audit.games_replayed}"
        click.echo(_plain(f"ok     {contest.id}: {checked}"))
    return not faults


def _plain(text: str) -> str:
    """Another server's words must not drive the terminal."""
    return "".join(character if character.isprintable() else "?" for character in text)
