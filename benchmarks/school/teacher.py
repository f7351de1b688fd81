"""What the organiser does, through the API. It works on release 1.1.0 too."""

import time
from dataclasses import dataclass
from typing import Any

import httpx
from sqlalchemy import text

from app.core.db.connections import open_engine, transaction
from app.core.db.urls import parse_url
from benchmarks.servers import Server

NAME, PASSWORD = "Teacher", "a teacher's password"


@dataclass(frozen=True, slots=True)
class Cup:
    id: str
    code: str
    """As its wall shows it."""
    rounds: list[str]


class Teacher:
    def __init__(self, server: Server, database_url: str) -> None:
        self._http = httpx.Client(base_url=server.url, timeout=60)
        self._database_url = database_url
        reset_link = server.command("players", "promote", "--new", NAME)
        self._post("/password-reset", code=reset_link.split("#")[1].split()[0], password=PASSWORD)

    def enrol(self, pupils: int) -> list[tuple[str, str]]:
        """Each pupil's id, and the code on their slip."""
        people = [{"name": f"Pupil Number {number}"} for number in range(pupils)]
        roster = self._post("/admin/rosters", people=people, league="School", reason="The cup")
        self._league = roster["league"]
        members = self._http.get(f"/api/v1/leagues/{self._league}").raise_for_status().json()["members"]
        ids = {member["name"]: member["id"] for member in members}
        return [(ids[slip["name"]], slip["link"].split("#")[1]) for slip in roster["slips"]]

    def hold_cup(self, rounds: int, *, for_all: bool = False) -> Cup:
        """Its rounds are open when this returns."""
        made = self._post(
            "/tournaments",
            name="School cup",
            league=None if for_all else self._league,
            rounds=[{"suits": 1, "duration_s": 7200}] * rounds,
        )
        while any(each["state"] != "open" for each in made["rounds"]):
            time.sleep(0.3)
            made = self._http.get(f"/api/v1/tournaments/{made['id']}").raise_for_status().json()
        self._http.get(f"/tournaments/{made['id']}/wall").raise_for_status()
        code = self._stored("SELECT code FROM short_codes WHERE target_id = :id", made["id"])
        return Cup(made["id"], code, [each["contest"] for each in made["rounds"]])

    def end(self, cup: Cup) -> None:
        self._post(f"/tournaments/{cup.id}/close")

    def winning_line(self, contest_id: str) -> list[str]:
        """From the database, which no real teacher could read."""
        return self._stored("SELECT solution FROM contests WHERE id = :id", contest_id).split()

    def close(self) -> None:
        self._http.close()

    def _post(self, path: str, **body: object) -> Any:
        return self._http.post(f"/api/v1{path}", json=body).raise_for_status().json()

    def _stored(self, query: str, its_id: str) -> str:
        engine = open_engine(parse_url(self._database_url))
        with transaction(engine, writing=False) as connection:
            found = str(connection.execute(text(query), {"id": its_id}).scalar_one())
        engine.dispose()
        return found
