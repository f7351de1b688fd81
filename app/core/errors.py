"""Every error that the API answers with."""

from typing import ClassVar

from app.core import reasons
from spider_daily.messages import Message
from spider_daily.rules.errors import in_field
from spider_daily.rules.record_files import MAX_RECORD_BYTES


class Problem(Exception):
    """A refusal with a stable `code`."""

    status: ClassVar[int]
    code: ClassVar[str]
    usual: ClassVar[Message]
    """The message unless another is given, and the example in OpenAPI."""

    def __init__(self, message: Message | None = None) -> None:
        self.message = message or self.usual
        super().__init__(self.message)


class TryLater(Problem):
    """A problem that will go away; answered with `Retry-After`."""

    def __init__(self, message: Message | None = None, *, retry_after: int = 1) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Unauthenticated(Problem):
    status, code, usual = 401, "unauthenticated", reasons.NO_TOKEN()


class ContestNotFinal(Problem):
    status, code, usual = 403, "contest_not_final", reasons.CONTEST_NOT_FINAL()


class RankedGame(Problem):
    status, code, usual = 403, "ranked_game", reasons.NO_HELP_WHEN_RANKED()


class Forbidden(Problem):
    status, code, usual = 403, "forbidden", reasons.FORBIDDEN()


class Banned(Problem):
    status, code, usual = 403, "banned", reasons.BANNED()


class CrossSite(Problem):
    status, code, usual = 403, "cross_site", reasons.CROSS_SITE()


class OtherPlayer(Problem):
    status, code, usual = 403, "other_player", reasons.OTHER_PLAYER()


class NotFound(Problem):
    status, code, usual = 404, "not_found", reasons.NOTHING_HERE()


class MethodNotAllowed(Problem):
    status, code, usual = 405, "method_not_allowed", reasons.WRONG_METHOD(choices=["GET"])


class StaleVersion(Problem):
    status, code, usual = 409, "stale_version", reasons.GAME_MOVED_ON()


class GameNotOver(Problem):
    status, code, usual = 409, "game_not_over", reasons.GAME_NOT_OVER()


class OnlyPractice(Problem):
    status, code, usual = 409, "only_practice", reasons.CONTEST_ENDED()


class NameTaken(Problem):
    status, code, usual = 409, "name_taken", reasons.NAME_TAKEN()


class ConfirmationNeeded(Problem):
    status, code, usual = 409, "confirmation_needed", reasons.NOT_CONFIRMED()


class LimitReached(Problem):
    status, code, usual = 409, "limit_reached", reasons.NO_ROOM()


class TooLarge(Problem):
    status, code, usual = 413, "too_large", reasons.BODY_TOO_LARGE(kilobytes=MAX_RECORD_BYTES // 1024)


class InvalidRequest(Problem):
    status, code, usual = 422, "invalid_request", in_field("suits", reasons.NOT_VALID())


class RateLimited(TryLater):
    status, code, usual = 429, "rate_limited", reasons.TOO_MANY_REQUESTS()


class InternalError(Problem):
    status, code, usual = 500, "internal_error", reasons.INTERNAL_ERROR()


class NotReady(TryLater):
    status, code, usual = 503, "not_ready", reasons.SOLVER_BUSY()


class Unavailable(TryLater):
    status, code, usual = 503, "unavailable", reasons.DATABASE_AWAY()
