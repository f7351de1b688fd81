"""Speaking to the provider, through Authlib. This module is imported at the first sign-in, as that takes time.

Nothing is kept between sign-ins, so a provider that has been down or has changed its keys needs no restart.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import httpx2
import structlog
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client.errors import InvalidIDTokenError, MismatchingIssuerError
from authlib.integrations.starlette_client import OAuth, StarletteOAuth2App
from joserfc.errors import JoseError

from app.core.errors import Forbidden, Unavailable
from app.core.http.secure_urls import is_secure_url
from app.core.settings import Settings
from app.manage.sso import faults
from app.manage.sso.flows import Flow
from app.manage.sso.identities import Identity, name_from
from app.play.players.names import is_printable

WAIT_SECONDS = 10
NAME_SECONDS = 4
"""The part of that wait which asking for a name may take."""
_LONGEST_SUBJECT = 255
_ENDPOINTS = ("authorization_endpoint", "token_endpoint", "jwks_uri")
# Authlib raises the last four when an answer is not of the shape that it expects.
_BAD_ANSWERS = (
    AuthlibBaseError,
    JoseError,
    httpx2.InvalidURL,
    ValueError,
    KeyError,
    TypeError,
    AttributeError,
)
log = structlog.get_logger()


async def sign_in_address(settings: Settings, callback: str, flow: Flow) -> str:
    async with _provider(settings) as provider:
        found = await provider.create_authorization_url(
            callback, state=flow.state, nonce=flow.nonce, code_verifier=flow.code_verifier
        )
        return str(found["url"])


async def identify(settings: Settings, callback: str, flow: Flow, code: str) -> Identity:
    """Whom the provider's code stands for. Authlib checks the signature, issuer, audience, nonce and time."""
    async with _provider(settings) as provider:
        token = await provider.fetch_access_token(callback, code=code, code_verifier=flow.code_verifier)
        if not (claims := await provider.parse_id_token(token, flow.nonce)):
            raise InvalidIDTokenError(description="There is no ID token.")
        subject = claims["sub"]
        if not (isinstance(subject, str) and 0 < len(subject) <= _LONGEST_SUBJECT and is_printable(subject)):
            raise InvalidIDTokenError(description="Its subject is not valid.")
        name = name_from(claims)
        if not name and is_secure_url(provider.server_metadata.get("userinfo_endpoint") or ""):
            # A name is not worth failing a sign-in for.
            with suppress(TimeoutError, httpx2.HTTPError, *_BAD_ANSWERS):
                async with asyncio.timeout(NAME_SECONDS):
                    name = name_from(await provider.userinfo(token={**token, "userinfo": claims}))
        return Identity(claims["iss"], subject, name)


@asynccontextmanager
async def _provider(settings: Settings) -> AsyncIterator[StarletteOAuth2App]:
    """A client that has read the discovery document. Each failure becomes a problem that a person understands."""
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            yield await _discover(settings)
    except (TimeoutError, httpx2.HTTPError) as error:
        _log(error)
        if isinstance(error, httpx2.HTTPStatusError) and not error.response.is_server_error:
            raise Forbidden(faults.MISMATCH()) from None
        raise Unavailable(faults.PROVIDER_AWAY(), retry_after=30) from None
    except (InvalidIDTokenError, JoseError) as error:
        _log(error)
        raise Forbidden(faults.NOT_VERIFIED()) from None
    except _BAD_ANSWERS as error:
        _log(error)
        is_spent = isinstance(error, AuthlibBaseError) and error.error == "invalid_grant"
        raise Forbidden(faults.EXPIRED() if is_spent else faults.MISMATCH()) from None


async def _discover(settings: Settings) -> StarletteOAuth2App:
    provider = OAuth().register(
        "provider",
        client_id=settings.oidc_client_id,
        client_secret=settings.oidc_client_secret,
        server_metadata_url=f"{str(settings.oidc_issuer).rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={"scope": "openid profile", "code_challenge_method": "S256", "timeout": WAIT_SECONDS},
    )
    assert isinstance(provider, StarletteOAuth2App)
    metadata = await provider.load_server_metadata()
    for name in _ENDPOINTS:
        if not is_secure_url(metadata.get(name) or ""):
            raise MismatchingIssuerError(description=f"Its {name} is missing, or is not HTTPS.")
    if "client_secret_basic" not in metadata.get(
        "token_endpoint_auth_methods_supported", ["client_secret_basic"]
    ):
        provider.client_kwargs["token_endpoint_auth_method"] = "client_secret_post"
    return provider


def _log(error: Exception) -> None:
    """Only the libraries' own errors are quoted. They name a claim or an endpoint, and never a token."""
    detail = str(error)[:300] if isinstance(error, AuthlibBaseError | JoseError | httpx2.HTTPError) else ""
    log.warning("single sign-on failed", cause=type(error).__name__, detail=detail)
