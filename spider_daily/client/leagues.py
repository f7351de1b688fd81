"""The client's methods for leagues."""

from datetime import date

from spider_daily.client.connection import Connection, segment
from spider_daily.client.models import Entry, Leaderboard, League, LeagueSummary, Period, Standing


class LeagueMethods(Connection):
    def create_league(self, name: str) -> League:
        return League.model_validate(self.request("POST", "/leagues", {"name": name}))

    def join_league(self, invitation: str) -> League:
        """By its invitation: the code, or the whole link."""
        code = invitation.partition("?")[0].rpartition("/")[2]
        return League.model_validate(self.request("POST", f"/invitations/{segment(code)}", repeatable=True))

    def leave_league(self, league_id: str) -> None:
        self.request("DELETE", f"/leagues/{segment(league_id)}/members/{self.request('GET', '/me')['id']}")

    def leagues(self) -> list[LeagueSummary]:
        return [LeagueSummary.model_validate(each) for each in self.request("GET", "/leagues")["leagues"]]

    def league(self, league_id: str) -> League:
        return League.model_validate(self.request("GET", f"/leagues/{segment(league_id)}"))

    def league_leaderboard(self, league_id: str, contest_id: str) -> list[Entry]:
        path = f"/leagues/{segment(league_id)}/leaderboards/{segment(contest_id)}"
        return Leaderboard.model_validate(self.request("GET", path)).entries

    def league_standings(
        self,
        league_id: str,
        variant: str = "spider",
        suits: int = 4,
        *,
        period: Period = "week",
        day: date | None = None,
        undo: bool = True,
    ) -> list[Standing]:
        query = {"variant": variant, "suits": suits, "period": period, "date": day, "undo": undo}
        answer = self.request("GET", f"/leagues/{segment(league_id)}/standings", query=query)
        return [Standing.model_validate(each) for each in answer["entries"]]
