"""`spider-daily enter`."""

import json
import re
import shlex

import click
import httpx
from pydantic import ValidationError

from spider_daily.cli.addresses import ADDRESS
from spider_daily.cli.signing_in import sign_in
from spider_daily.cli.terminal import plain
from spider_daily.client import ApiError, Client, Contest
from spider_daily.client.transport import is_untrusted
from spider_daily.evaluation.faults import FAULTS, Fault, Raised, describe, guarded
from spider_daily.evaluation.loading import Unloadable, load
from spider_daily.game import Strategy
from spider_daily.rules.modes import SUIT_COUNTS, VARIANTS
from spider_daily.strategy_checks import Looping

_PATIENCE_SECONDS = 180
_PRIVATE_AUTHORITY = ". To trust a private authority, set SSL_CERT_FILE to its certificate's file"


@click.command()
@click.argument("strategy", metavar="MODULE:FUNCTION")
@click.argument("url")
@click.option("--name", help="The bot's name on the boards. Each name is a player of its own.")
@click.option("--token", envvar="SPIDER_TOKEN", show_envvar=True, help="Play as this player instead.")
@click.option("--invitation", help="The link or code that lets a new bot join a site that is by invitation.")
@click.option("--variant", type=click.Choice(list(VARIANTS)), help="Only the contests of this variant.")
@click.option("--suits", type=click.Choice(SUIT_COUNTS), help="Only those with so many suits.")
@click.option("--resign", is_flag=True, help="Resign a game in which the strategy raises or plays illegally.")
@click.option(
    "--rehearse", is_flag=True, help="Play other cards by the same rules, and spend no ranked game."
)
def enter(
    strategy: str,
    url: str,
    name: str | None,
    token: str | None,
    invitation: str | None,
    variant: str | None,
    suits: int | None,
    resign: bool,
    rehearse: bool,
) -> None:
    """Play today's dailies with a strategy, as a bot.

    URL is the site's address, or the page of a contest or a tournament.
    The first run makes a player and keeps its token.
    Each contest gives one ranked game: a later run goes on with it, or shows its result.
    """
    if not (address := ADDRESS.fullmatch(url.strip())):
        raise click.BadParameter("must look like https://HOST or https://HOST/contests/ID", param_hint="URL")
    if name and token:
        raise click.UsageError(
            "Give --name or a token (--token, SPIDER_TOKEN), not both: a token has its own name."
        )
    site = address["site"]
    try:
        chosen = guarded(load(strategy))
        with Client(site, token, patience=0) as client:
            sign_in(client, site, name, invitation)
            client.patience = _PATIENCE_SECONDS
            contests = [
                contest
                for contest in _contests(client, address)
                if variant in (None, contest.variant) and suits in (None, contest.suits)
            ]
            if not contests:
                raise click.ClickException(
                    f"nothing {'of that kind ' if variant or suits else ''}is open there now"
                )
            if rehearse:
                finished = [_rehearse(client, contest, chosen, strategy) for contest in contests]
            else:
                finished = [_play(client, site, contest, chosen, resign) for contest in contests]
    except Unloadable as error:
        raise click.ClickException(plain(str(error))) from None
    except ApiError as error:
        raise click.ClickException(plain(f"{site}: {error.detail}")) from None
    except (httpx.TransportError, httpx.InvalidURL) as error:
        advice = _PRIVATE_AUTHORITY if is_untrusted(error) else ""
        raise click.ClickException(plain(f"cannot reach {site}: {error}{advice}")) from None
    except (json.JSONDecodeError, ValidationError, KeyError):
        raise click.ClickException(f"{site} does not answer as a Spider Daily server") from None
    except OSError as error:
        raise click.ClickException(f"{error.filename}: {error.strerror}") from None
    if not all(finished):
        raise SystemExit(1)


def _contests(client: Client, address: re.Match[str]) -> list[Contest]:
    if address["tournament"]:
        return _open_rounds(client, address["tournament"])
    return [client.contest(address["contest"])] if address["contest"] else client.dailies()


def _open_rounds(client: Client, tournament_id: str) -> list[Contest]:
    rounds = client.tournament(tournament_id).rounds
    if coming := [each.opens_at for each in rounds if each.state == "waiting"]:
        click.echo(f"The next round opens at {min(coming):%Y-%m-%d %H:%M} UTC.")
    # The client waits for a round that is still being proved.
    return [client.contest(each.contest) for each in rounds if each.state in ("proving", "open")]


def _play(client: Client, site: str, contest: Contest, strategy: Strategy, resign: bool) -> bool:
    """Whether the contest now has the bot's result."""
    under_way = contest.entry and contest.entry["status"] in ("playing", "stuck")
    if contest.entry and not under_way:
        return _show_result(client, site, contest, "already played; ")
    if not under_way and contest.state != "open":
        click.echo(plain(f"{contest.id}: closed"))
        return False
    game = client.enter(contest.id)
    click.echo(
        plain(f"{contest.id}: {f'going on after move {game.moves}' if game.moves else 'playing'}"), err=True
    )
    try:
        client.play_out(game, strategy)
    except KeyboardInterrupt:
        click.echo(plain(f"\n{contest.id}: left open. Run again to go on."), err=True)
        raise
    except FAULTS as fault:
        _show_fault(contest, fault)
        if not (resign or isinstance(fault, Looping)):
            click.echo(plain(f"{contest.id}: left open. Mend the strategy and run again, or add --resign."))
            return False
        client.play(client.game(game.id), "resign")
    except ApiError as error:
        # The contest became final, and the game ranks as it stands.
        if error.code != "game_over":
            raise
    return _show_result(client, site, contest)


def _rehearse(client: Client, contest: Contest, strategy: Strategy, name: str) -> bool:
    """Whether the strategy got through a free game by the contest's rules with no fault."""
    game, sound = client.deal(contest.variant, contest.suits, rules=contest.rules), True
    try:
        game = client.play_out(game, strategy)
    except FAULTS as fault:
        _show_fault(contest, fault)
        game, sound = client.play(client.game(game.id), "resign"), False
    ending = _ending(game.status == "won", len(game.completed))
    click.echo(plain(f"{contest.id}: rehearsed on other cards; {ending} in {game.moves} moves"))
    # Only its own player may see a free game on the site, so it gets a command in place of a link.
    options = [f"--seed={game.seed}", f"--variant={game.variant}", f"--suits={game.suits}"]
    options += ["--no-undo"] * (not game.rules.undo) + ["--deal-on-empty"] * game.rules.deal_on_empty
    click.echo(plain(f"  {shlex.join(['spider-daily', 'watch', name, *options])}"))
    return sound


def _show_result(client: Client, site: str, contest: Contest, note: str = "") -> bool:
    if not (entry := client.own_entry(contest.id)):
        click.echo(plain(f"{contest.id}: {note}not on the board"))
        return False
    ending = _ending(entry.won, entry.runs)
    click.echo(
        plain(f"{contest.id}: {note}{ending} in {entry.moves} moves (par {contest.par}), rank {entry.rank}")
    )
    # Until then the replay would give away the contest's cards.
    opens = "" if contest.state == "final" else f" (opens at {contest.final_at:%Y-%m-%d %H:%M} UTC)"
    click.echo(plain(f"  game   {site}/games/{entry.game}/replay{opens}"))
    click.echo(plain(f"  board  {site}/contests/{contest.id}?kind=bot"))
    return True


def _show_fault(contest: Contest, fault: Fault) -> None:
    click.echo(plain(f"{contest.id}: {describe(fault)}"), err=True)
    if isinstance(fault, Raised):
        click.echo(plain(fault.traceback), err=True)


def _ending(won: bool, runs: int) -> str:
    return "won" if won else f"{runs} of 8 runs"
