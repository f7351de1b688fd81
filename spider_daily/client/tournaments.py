"""The client's methods for tournaments. A round is an ordinary contest."""

from collections.abc import Generator, Iterable, Iterator

from spider_daily.client.connection import Connection, segment
from spider_daily.client.models import NewRound, Rules, Tournament, TournamentStanding, TournamentStandings

_EVENTS: dict[str, type[TournamentStandings | Tournament]] = {
    "standings": TournamentStandings,
    "tournament": Tournament,
}


class TournamentMethods(Connection):
    def create_tournament(
        self,
        name: str,
        rounds: Iterable[NewRound],
        *,
        league: str | None = None,
        best_of: int | None = None,
        rules: Rules | None = None,
    ) -> Tournament:
        body = {
            "name": name,
            "rounds": [NewRound.model_validate(each).model_dump(mode="json") for each in rounds],
            "league": league,
            "best_of": best_of,
            "rules": rules and rules.model_dump(),
        }
        return Tournament.model_validate(self.request("POST", "/tournaments", body))

    def tournament(self, tournament_id: str) -> Tournament:
        """To play a round that is open, `enter` its `contest`."""
        return Tournament.model_validate(self.request("GET", f"/tournaments/{segment(tournament_id)}"))

    def tournaments(self) -> Iterator[Tournament]:
        """Those that you made or played, and your leagues'."""
        return map(Tournament.model_validate, self._pages("/tournaments", "tournaments", {}))

    def tournament_standings(self, tournament_id: str, kind: str = "human") -> Iterator[TournamentStanding]:
        path = f"/tournaments/{segment(tournament_id)}/standings"
        return map(TournamentStanding.model_validate, self._pages(path, "entries", {"kind": kind}))

    def tournament_events(
        self, tournament_id: str, kind: str = "human"
    ) -> Generator[TournamentStandings | Tournament, None, None]:
        """The top of the standings, and the tournament: at once and as they change, until you stop reading."""
        return self._events(f"/tournaments/{segment(tournament_id)}/events", kind, _EVENTS)
