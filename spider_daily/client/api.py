from spider_daily.client.contests import ContestMethods
from spider_daily.client.games import GameMethods
from spider_daily.client.leagues import LeagueMethods
from spider_daily.client.models import Player
from spider_daily.client.puzzles import PuzzleMethods
from spider_daily.client.tournaments import TournamentMethods


class Client(GameMethods, ContestMethods, LeagueMethods, PuzzleMethods, TournamentMethods):
    """One player's connection to a server, whose address may have a path.

    A call waits out `Retry-After`, and a restart of the server, for up to `patience` seconds.
    It raises `ApiError` for a refusal and `httpx.TransportError` for a server that stays away.
    """

    def register(
        self, name: str | None = None, kind: str = "bot", *, invitation: str | None = None
    ) -> Player:
        """Become a new player. Keep `token` to be the same one next time.

        A site that is by invitation needs an `invitation`: the link, or the code after its `#`.
        """
        code = invitation and invitation.rpartition("#")[2]
        answer = self.request("POST", "/players", {"name": name, "kind": kind, "invitation": code})
        self.token = answer.pop("token")
        return Player.model_validate(answer)

    def me(self) -> Player:
        return Player.model_validate(self.request("GET", "/me"))

    def rename(self, name: str) -> Player:
        return Player.model_validate(self.request("PATCH", "/me", {"name": name}, repeatable=True))
