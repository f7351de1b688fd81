"""Every error that the API answers with. Each class also describes itself in OpenAPI."""

from typing import ClassVar


class Problem(Exception):
    """A refusal with a stable `code`. Its class docstring is the `detail` unless one is given."""

    status: ClassVar[int]
    code: ClassVar[str]

    def __init__(self, detail: str | None = None) -> None:
        self.detail = detail or self.__doc__ or self.code
        super().__init__(self.detail)


class TryLater(Problem):
    """A problem that passes; answered with `Retry-After`."""

    def __init__(self, detail: str | None = None, *, retry_after: int = 1) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


class Unauthenticated(Problem):
    """Send a player's token as `Authorization: Bearer TOKEN`, or sign in."""

    status, code = 401, "unauthenticated"


class ContestNotFinal(Problem):
    """That would give away the contest's cards. Ask again once it is final."""

    status, code = 403, "contest_not_final"


class RankedGame(Problem):
    """A ranked game is played without help."""

    status, code = 403, "ranked_game"


class Forbidden(Problem):
    """You are not allowed to do that."""

    status, code = 403, "forbidden"


class Banned(Problem):
    """This player has been banned by the person who runs the server."""

    status, code = 403, "banned"


class CrossSite(Problem):
    """Another site's page may not change anything here."""

    status, code = 403, "cross_site"


class NotFound(Problem):
    """There is nothing at this address."""

    status, code = 404, "not_found"


class MethodNotAllowed(Problem):
    """This address does not take that method."""

    status, code = 405, "method_not_allowed"


class StaleVersion(Problem):
    """The game has moved on since that version. Fetch it again."""

    status, code = 409, "stale_version"


class NameTaken(Problem):
    """Someone already has that name."""

    status, code = 409, "name_taken"


class LimitReached(Problem):
    """There is no room for more."""

    status, code = 409, "limit_reached"


class TooLarge(Problem):
    """The request body is too large."""

    status, code = 413, "too_large"


class InvalidRequest(Problem):
    """suits: Input should be 1, 2 or 4"""

    status, code = 422, "invalid_request"


class RateLimited(TryLater):
    """Too many requests. Wait a moment and try again."""

    status, code = 429, "rate_limited"


class InternalError(Problem):
    """Something went wrong on the server. The request id is in its log."""

    status, code = 500, "internal_error"


class NotReady(TryLater):
    """The solver is busy or still starting. Try again in a moment."""

    status, code = 503, "not_ready"


class Unavailable(TryLater):
    """The database cannot be reached just now. Try again in a moment."""

    status, code = 503, "unavailable"
