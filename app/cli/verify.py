"""`spider-daily verify`: fetch a final contest or tournament from a site, and print what its checks find."""

import json
from datetime import date, timedelta
from typing import Final

import click
import httpx
from pydantic import ValidationError

from app.cli.contest_checks import ContestCheck, standings_faults
from spider_daily.cli.addresses import ADDRESS
from spider_daily.cli.signing_in import check_token
from spider_daily.client import ApiError, Client, Contest
from spider_daily.rules.errors import Malformed

# Enough to wait out a rate limit on a long board.
_PATIENCE_SECONDS = 90
_KINDS: Final = ("human", "bot")


@click.command()
@click.argument("url")
@click.option("--commitment", help="The commitment as you noted it while the contest was open.")
@click.option(
    "--token",
    help="A member's API token, for a league's tournament or a site by invitation.",
)
def verify(url: str, commitment: str | None, token: str | None) -> None:
    """Check a final contest: its commitment, its deal, its par, and every ranked game against its result.

    URL is the contest's page, or the site's for its latest final dailies. A tournament's page checks each of its
    rounds, and its standings against them.
    """
    address = ADDRESS.fullmatch(url.strip())
    if not address:
        raise click.ClickException("URL must look like https://HOST/contests/ID")
    if commitment and not address["contest"]:
        raise click.ClickException("--commitment needs the address of one contest")
    check_token(token or None)
    try:
        with Client(address["site"], token, patience=0) as client:
            if address["tournament"]:
                sound = _report_tournament(client, address["tournament"])
            else:
                contests = (
                    [client.contest(address["contest"])] if address["contest"] else _latest_final(client)
                )
                client.patience = _PATIENCE_SECONDS
                sound = [_report(client, contest, commitment) for contest in contests]
    except ApiError as error:
        raise click.ClickException(_one_line(error.detail)) from None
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


def _report_tournament(client: Client, tournament_id: str) -> list[bool]:
    tournament = client.tournament(tournament_id)
    client.patience = _PATIENCE_SECONDS
    ended = [each.contest for each in tournament.rounds if each.state == "final"]
    sound = [_report(client, client.contest(contest_id), None) for contest_id in ended]
    if len(ended) < len(tournament.rounds):
        raise click.ClickException(
            f"only {len(ended)} of {len(tournament.rounds)} rounds are final, so the standings cannot be checked yet"
        )
    faults: list[str] = []
    for kind in _KINDS:
        boards = [list(client.leaderboard(contest_id, kind)) for contest_id in ended]
        faults += standings_faults(
            list(client.tournament_standings(tournament_id, kind)), boards, tournament.best_of
        )
    for fault in faults:
        click.echo(_one_line(f"FAULT  {tournament.name}: {fault}"))
    if not faults:
        click.echo(_one_line(f"ok     {tournament.name}: the standings follow from the rounds"))
    return [*sound, not faults]


def _report(client: Client, contest: Contest, noted_commitment: str | None) -> bool:
    if contest.state != "final":
        raise click.ClickException(
            _one_line(f"{contest.id} is final at {contest.final_at:%Y-%m-%d %H:%M:%S} UTC. ")
            + _one_line(f"Until then, note its commitment: {contest.commitment}")
        )
    check = ContestCheck(contest)
    faults = list(check.contest_faults(noted_commitment))
    for kind in _KINDS:
        faults += check.board_faults(client.leaderboard(contest.id, kind), client.record)
    for fault in faults:
        click.echo(_one_line(f"FAULT  {contest.id}: {fault}"))
    if not faults:
        checked = f"commitment, deal and par hold; ranked games replayed: {check.games_replayed}"
        click.echo(_one_line(f"ok     {contest.id}: {checked}"))
    return not faults


def _one_line(text: str) -> str:
    """Replace control characters in a server's text, line breaks too, so that it cannot forge a line of ours."""
    return "".join(character if character.isprintable() else "?" for character in text)
