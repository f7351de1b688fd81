"""The client's methods for dailies, challenges, their boards and the standings."""

from collections.abc import Generator, Iterator
from datetime import date

from spider_daily.client.connection import Connection, segment
from spider_daily.client.models import (
    Contest,
    Entrant,
    Entry,
    Event,
    Frame,
    Game,
    Leaderboard,
    MonthOfMedals,
    Period,
    Progress,
    Rules,
    Standing,
)

_EVENTS: dict[str, type[Event]] = {"leaderboard": Leaderboard, "progress": Progress, "contest": Contest}


class ContestMethods(Connection):
    def dailies(self, day: date | None = None) -> list[Contest]:
        """Spider with 1, 2 and 4 suits, then Black Widow."""
        return [
            Contest.model_validate(each)
            for each in self.request("GET", "/daily", query={"date": day})["contests"]
        ]

    def medals(self, month: str | None = None) -> MonthOfMedals:
        """Your medals and badge in a month such as `2026-12`, or in this one."""
        return MonthOfMedals.model_validate(self.request("GET", "/me/medals", query={"month": month}))

    def challenge(
        self,
        variant: str = "spider",
        suits: int = 4,
        duration_s: int | None = None,
        *,
        rules: Rules | None = None,
    ) -> Contest:
        body = {
            "variant": variant,
            "suits": suits,
            "duration_s": duration_s,
            "rules": rules and rules.model_dump(),
        }
        return Contest.model_validate(self.request("POST", "/contests", body))

    def challenges(self) -> Iterator[Contest]:
        """Those that you made or entered, and their rematches, open ones first."""
        return map(Contest.model_validate, self._pages("/me/challenges", "contests", {}))

    def rematch(self, contest_id: str) -> Contest:
        """Everyone who asks gets the same new challenge, for as long as that is open."""
        path = f"/contests/{segment(contest_id)}/rematch"
        return Contest.model_validate(self.request("POST", path, repeatable=True))

    def contest(self, contest_id: str) -> Contest:
        return Contest.model_validate(self.request("GET", f"/contests/{segment(contest_id)}"))

    def enter(self, contest_id: str) -> Game:
        """Begin or resume your ranked game; after it, an unranked one on the same cards."""
        return Game.model_validate(
            self.request("POST", f"/contests/{segment(contest_id)}/games", repeatable=True)
        )

    def leaderboard(self, contest_id: str, kind: str = "human", *, undo: bool = True) -> Iterator[Entry]:
        """The whole board, fetched a page at a time as you read on."""
        path = f"/contests/{segment(contest_id)}/leaderboard"
        return map(Entry.model_validate, self._pages(path, "entries", {"kind": kind, "undo": undo}))

    def own_entry(self, contest_id: str) -> Entry | None:
        query = {"kind": self.request("GET", "/me")["kind"], "limit": 1}
        entry = self.request("GET", f"/contests/{segment(contest_id)}/leaderboard", query=query)["me"]
        return Entry.model_validate(entry) if entry else None

    def progress(self, contest_id: str) -> list[Entrant]:
        """A challenge's entrants, finished or not, the furthest first."""
        return Progress.model_validate(
            self.request("GET", f"/contests/{segment(contest_id)}/progress")
        ).entrants

    def contest_replay(self, contest_id: str, house: int | None = None) -> Iterator[Frame]:
        """The solver's win, or the game of the house player of that level, once the contest is final."""
        return map(
            Frame.model_validate, self._frames(f"/contests/{segment(contest_id)}/replay", {"house": house})
        )

    def standings(
        self,
        variant: str = "spider",
        suits: int = 4,
        *,
        kind: str = "human",
        period: Period = "week",
        day: date | None = None,
        undo: bool = True,
    ) -> Iterator[Standing]:
        """Points from the dailies of the period that holds `day`, or today."""
        query = {
            "variant": variant,
            "suits": suits,
            "kind": kind,
            "period": period,
            "date": day,
            "undo": undo,
        }
        return map(Standing.model_validate, self._pages("/standings", "entries", query))

    def events(self, contest_id: str, kind: str = "human") -> Generator[Event, None, None]:
        """The top of the `Leaderboard`, the `Contest` and a challenge's `Progress`: at once, and as they change.

        It connects again when the stream breaks, and goes on until you stop reading.
        """
        return self._events(f"/contests/{segment(contest_id)}/events", kind, _EVENTS)
