"""Who is asking. A token is checked inside the transaction that acts on it, so revoking takes effect at once."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request, Response
from fastapi.openapi.models import HTTPBearer
from fastapi.security.base import SecurityBase
from sqlalchemy import Connection
from starlette.requests import ClientDisconnect

from app.core import reasons
from app.core.engine.client import EngineClient
from app.core.errors import Banned, CrossSite, OtherPlayer, Problem, RateLimited, Unauthenticated
from app.core.http.problems import documented
from app.core.i18n.languages import Language, language_of
from app.core.services import Services
from app.core.throttling.rates import Rate
from app.play.players.authentication import TokenHolders
from app.play.players.tokens import hash_of
from spider_daily.rules.errors import Refusal

T = TypeVar("T")

SHOWN_PLAYER_HEADER = "spider-player"
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers keep
_LONGEST_USER_AGENT = 200
_CALLER_PROBLEMS = (Unauthenticated, Banned, CrossSite, OtherPlayer, RateLimited)


@dataclass(slots=True)
class Caller:
    request: Request
    services: Services
    token_hash: str | None
    by_cookie: bool

    async def read(self, work: Callable[[Connection, str], T], rate: Rate | None = None) -> T:
        """Run `work` with the calling player's id, counting it against that player's `rate`."""
        if rate:
            await self.admit(rate)
        return await self.services.db.read(self._as_player(work))

    async def write(self, work: Callable[[Connection, str], T], rate: Rate | None = None) -> T:
        await self.admit(rate)
        return await self.services.db.write(self._as_player(work))

    async def admit(self, rate: Rate | None, cost: int = 1) -> None:
        """Check the token and the rate before a write, so that a flood never reaches the writer's queue."""
        player_id = self.services.known_tokens.holder(self.required_token())
        if not player_id or not self._shows(player_id):
            player_id = await self.identify()
        if rate:
            self.services.rates.spend(rate, player_id, cost)

    async def identify(self, rate: Rate | None = None) -> str:
        """The player's id, for a route whose costly part comes before its transaction."""
        return await self.read(lambda _, player_id: player_id, rate)

    async def read_public(self, work: Callable[[Connection, str | None], T]) -> T:
        """Run `work` with the player's id, or with None for a stranger. A site by invitation refuses strangers."""

        def admitted(connection: Connection) -> T:
            if not (player_id := self.player_if_any(connection)):
                self.refuse_strangers()
            return work(connection, player_id)

        return await self.services.db.read(admitted)

    def refuse_strangers(self) -> None:
        """Raises on a site that is by invitation."""
        if self.services.settings.sign_up == "invite":
            raise Unauthenticated(reasons.INVITATION_ONLY())

    def refuse_invited_people(self) -> None:
        """Raises where a general invitation would give one of the provider's people a second player."""
        if self.services.settings.is_for_the_providers_people:
            raise Unauthenticated(reasons.SSO_ONLY())

    def player_id(self, connection: Connection) -> str:
        return self.player_among(TokenHolders(connection, [self.required_token()]))

    def player_among(self, holders: TokenHolders) -> str:
        """Refuses a page that shows another player than the cookie's, as after a sign-in in a second tab."""
        known, token_hash = self.services.known_tokens, self.required_token()
        try:
            player_id = holders.player_id(token_hash)
        except (Unauthenticated, Banned):
            known.forget(token_hash)
            raise
        known.remember(token_hash, player_id)
        if not self._shows(player_id):
            raise OtherPlayer
        return player_id

    def player_if_any(self, connection: Connection) -> str | None:
        """A wrong bearer token is an error; a cookie that no longer works is just a visitor."""
        try:
            return self.player_id(connection) if self.token_hash else None
        except (Unauthenticated, Banned):
            if self.by_cookie:
                return None
            raise

    def required_token(self) -> str:
        if not self.token_hash:
            raise Unauthenticated
        return self.token_hash

    def spend(self, rate: Rate, cost: int = 1) -> None:
        """Counts against a known player, or else against the stranger's address."""
        self.services.rates.spend(rate, self.known_player or self.address, cost)

    def spend_by_address(self, rate: Rate) -> None:
        self.services.rates.spend(rate, self.address)

    async def search(self, work: Callable[[EngineClient], Awaitable[T]]) -> T:
        """Have the solver do something that may take seconds. It is dropped if the caller hangs up."""
        player_id = await self.identify(Rate.SEARCHES)
        with self.services.rates.one_search(player_id):
            self.release_slot()
            searching = asyncio.ensure_future(work(self.services.engine))
            leaving = asyncio.create_task(self._until_hung_up())
            try:
                await asyncio.wait([searching, leaving], return_when=asyncio.FIRST_COMPLETED)
                if not searching.done():
                    leaving.result()
                    raise ClientDisconnect
                return searching.result()
            finally:
                searching.cancel()
                leaving.cancel()

    def release_slot(self) -> None:
        """Call before a long wait, so that the caller's next request can begin."""
        if slot := self.request.scope.get("slot"):
            slot.release()

    @property
    def known_player(self) -> str | None:
        """Whose token this was when this worker last checked it. It serves for counting, and grants nothing."""
        return self.services.known_tokens.holder(self.token_hash)

    @property
    def address(self) -> str:
        """The address that rates count by. For IPv6 it is the /64, as one customer holds all of that."""
        host = self.request.client.host if self.request.client else ""
        try:
            address = ip_address(host)
        except ValueError:
            return host
        if isinstance(address, IPv6Address):
            return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
        return host

    @property
    def user_agent(self) -> str:
        return self.request.headers.get("user-agent", "")[:_LONGEST_USER_AGENT]

    @property
    def language(self) -> Language:
        return language_of(self.request.scope)

    @property
    def origin(self) -> str:
        """The site's address, with its path, for links that are sent on."""
        return str(self.services.settings.public_url or self.request.base_url).rstrip("/")

    def set_cookie(self, response: Response, secret: str | None) -> None:
        """Does nothing for a bearer token: the browser's cookie may then be the only key of another player."""
        if not self.by_cookie:
            return
        response.set_cookie(
            self.services.cookie_names[0],
            secret or "",
            path=self.services.settings.root or "/",
            max_age=COOKIE_SECONDS if secret else 0,
            httponly=True,
            samesite="lax",
            secure=self.origin.startswith("https:"),
        )

    async def _until_hung_up(self) -> None:
        while (await self.request.receive())["type"] != "http.disconnect":
            continue

    def _shows(self, player_id: str) -> bool:
        return not self.by_cookie or self.request.headers.get(SHOWN_PLAYER_HEADER, player_id) == player_id

    def _as_player(self, work: Callable[[Connection, str], T]) -> Callable[[Connection], T]:
        self.required_token()
        return lambda connection: work(connection, self.player_id(connection))


def cookie_of(request: Request) -> str | None:
    names = request.app.state.services.cookie_names
    return next(filter(None, map(request.cookies.get, names)), None)


def caller_of(request: Request) -> Caller:
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    # Another scheme may be a proxy's own password, which a browser sends beside the cookie.
    by_cookie = scheme.lower() != "bearer"
    secret = cookie_of(request) if by_cookie else bearer.strip()
    return Caller(request, request.app.state.services, hash_of(secret) if secret else None, by_cookie)


class _BearerOrCookie(SecurityBase):
    """`caller_of` as a dependency that OpenAPI knows to be a security scheme."""

    scheme_name = "token"
    model = HTTPBearer(description="The `token` from `POST /players`. Browsers send a cookie instead.")

    async def __call__(self, request: Request) -> Caller:
        return caller_of(request)


CallerDependency = Annotated[Caller, Depends(_BearerOrCookie())]


def for_players(
    *problems: type[Problem] | type[Refusal], also: Mapping[int, Any] | None = None
) -> dict[str, Any]:
    """Options that describe a route which needs a token: its own `problems`, and successes but the usual one."""
    return {"responses": {**(also or {}), **documented(*_CALLER_PROBLEMS, *problems)}}


def for_anyone(*problems: type[Problem], also: Mapping[int, Any] | None = None) -> dict[str, Any]:
    """The same for a route that also answers without a token."""
    return {**for_players(*problems, also=also), "openapi_extra": {"security": [{}]}}
