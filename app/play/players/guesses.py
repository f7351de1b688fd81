"""Limits on guessing a password or a code. Only wrong guesses count.

An address has an allowance for each kind of secret, which is what stops an attacker. Each guesser also has a much
smaller one of their own, so that a pupil who keeps mistyping cannot use up the school's. A stranger is told from the
others by a cookie. Whoever drops it still meets the address's allowance.
"""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

from fastapi import Request, Response

from app.core.errors import NotFound, Problem
from app.core.ids import id_from, new_id
from app.core.throttling.rates import Rate
from app.play.players.caller import Caller

COOKIE = "spider_guesser"


@asynccontextmanager
async def guessing(caller: Caller, rate: Rate, wrong: type[Problem] = NotFound) -> AsyncIterator[None]:
    """The block checks one guess, and raises `wrong` if that is wrong."""
    rates, cookie = caller.services.rates, caller.request.cookies.get(COOKIE)
    new_cookie = None if caller.known_player or cookie else new_id()
    # Hashed, so that no cookie can pass for a player's id.
    guesser = caller.known_player or id_from(f"{cookie or new_cookie}")
    async with rates.few_guesses(caller.address):
        # A guess is counted first and taken back if it was not wrong, so that guesses sent together all count.
        with ExitStack() as refunds:
            for each, key in (Rate.OWN_GUESSES, guesser), (rate, caller.address):
                refunds.callback(rates.refund, each, key)
                rates.spend(each, key)
            try:
                yield
            except wrong:
                refunds.pop_all()
                caller.request.state.guesser_cookie = new_cookie
                raise


def tell_guesser_apart(request: Request, response: Response) -> None:
    """Give a stranger the cookie with the answer to their first wrong guess."""
    if cookie := getattr(request.state, "guesser_cookie", None):
        response.set_cookie(COOKIE, cookie, max_age=Rate.OWN_GUESSES.seconds, httponly=True, samesite="lax")
