"""Sending a request until it is answered, but never twice where twice would differ from once."""

from __future__ import annotations

from time import monotonic, sleep
from typing import TYPE_CHECKING, Any

# The client loads httpx with its first connection: it would be a third of the time to import.
if TYPE_CHECKING:
    import httpx

_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 5.0
# The server did nothing, so any request may be sent again.
_REFUSED_FOR_NOW = ("rate_limited", "not_ready")


class ApiError(Exception):
    """The server's refusal. `code` is stable; `detail` is for people, and `reason` with `values` is its data."""

    def __init__(self, response: httpx.Response) -> None:
        is_problem = response.headers.get("content-type", "").startswith("application/problem+json")
        problem = response.json() if is_problem else {}
        self.status = response.status_code
        if response.next_request:
            problem = _redirection(response.next_request.url)
        self.code: str = problem.get("code", "unknown")
        self.detail: str = problem.get(
            "detail", f"The server answered {self.status} {response.reason_phrase}."
        )
        self.reason: str | None = problem.get("reason")
        self.values: dict[str, Any] = problem.get("values", {})
        retry_after = response.headers.get("retry-after", "")
        self.retry_after = int(retry_after) if retry_after.isdecimal() else None
        super().__init__(f"{self.code}: {self.detail}")


def _redirection(url: httpx.URL) -> dict[str, Any]:
    """A redirect is never followed: only the user can say whether the new address may have their token."""
    address, to_the_api, _ = str(url.copy_with(query=None, fragment=None)).partition("/api/v1/")
    advice = "Use that address if you trust it." if to_the_api else "That is not an address of the API."
    detail = f"The site redirects to {address}. {advice}"
    return {"code": "redirected", "detail": detail, "values": {"address": address}}


def is_untrusted(error: BaseException | None) -> bool:
    """Whether the connection failed because of the site's certificate."""
    import ssl

    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None


def send(http: httpx.Client, request: httpx.Request, *, repeatable: bool, patience: float) -> Any:
    """The answer's JSON."""
    response = respond(http, request, repeatable=repeatable, patience=patience)
    return response.json() if response.content else None


def respond(
    http: httpx.Client, request: httpx.Request, *, repeatable: bool, patience: float, stream: bool = False
) -> httpx.Response:
    """Gives up with the last error rather than wait past `patience` seconds. A `stream` must be closed."""
    import httpx

    deadline, backoff = monotonic() + patience, _FIRST_PAUSE
    while True:
        try:
            response = http.send(request, stream=stream)
            if not response.is_success:
                response.read()
                raise ApiError(response)
            return response
        except (ApiError, httpx.TransportError) as error:
            pause = getattr(error, "retry_after", None) or backoff
            if not _may_retry(error, repeatable) or monotonic() + pause > deadline:
                raise
        sleep(pause)
        backoff = min(2 * backoff, _LONGEST_PAUSE)


def _may_retry(error: ApiError | httpx.TransportError, repeatable: bool) -> bool:
    import httpx

    if isinstance(error, ApiError):
        return error.code in _REFUSED_FOR_NOW or (repeatable and error.status in (429, 502, 503, 504))
    if is_untrusted(error):
        return False
    never_sent = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
    return isinstance(error, never_sent) or (repeatable and not isinstance(error, httpx.UnsupportedProtocol))
