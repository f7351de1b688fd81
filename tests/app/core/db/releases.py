"""A small database from each release, with the answers that the release gave from it.

Add this release's with `python -m tests.app.core.db.releases`. An earlier one is never made again.
"""

import gzip
import json
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from alembic import command
from alembic.runtime.migration import MigrationContext
from sqlalchemy import MetaData, func, insert, select

from app.core.clock import HOUR, MINUTE
from app.core.db.connections import open_engine
from app.core.db.migrate import alembic_config
from app.core.db.sqlite_files import copy_database
from app.core.db.tables import metadata, sso_questions, sso_waits, tokens
from app.core.db.urls import parse_url
from app.manage.accounts.credentials import issue_reset
from app.web.monitoring.logs import configure_logging
from tests.support.deals import EASY, EASY_WIN
from tests.support.puzzles import a_mistake, solve
from tests.support.receivers import Receiver
from tests.support.sites import Site
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import PASSWORD, Visitor

FIXTURES = Path(__file__).with_name("fixtures")
RELEASES = sorted(path.stem for path in FIXTURES.glob("*.json"))


def _correct_1_0_0(answers):
    """It counted a challenge that was still under way as a game lost."""
    answers["/me/statistics"]["modes"][0].update(played=2, win_rate=0.5)


CORRECTIONS = {"1.0.0": _correct_1_0_0}


def copy_of(release, folder):
    (folder / "release.db").write_bytes(gzip.decompress((FIXTURES / f"{release}.db.gz").read_bytes()))
    return f"sqlite:///{folder}/release.db"


def copy_in_postgresql(release, folder, url):
    """As that release would have kept it there: its rows, at its own schema."""
    source, target = open_engine(parse_url(copy_of(release, folder))), open_engine(parse_url(url))
    with source.connect() as reading, target.begin() as writing:
        command.upgrade(alembic_config(writing), MigrationContext.configure(reading).get_current_revision())
        (schema := MetaData()).reflect(writing)
        for table in schema.sorted_tables:
            if table.name != "alembic_version" and (rows := reading.execute(select(table)).mappings().all()):
                # An account comes before the guests who point to it.
                writing.execute(
                    insert(table), sorted(map(dict, rows), key=lambda row: bool(row.get("merged_into")))
                )
                if "serial" in table.c:
                    sequence = func.pg_get_serial_sequence(table.name, "serial")
                    writing.execute(select(func.setval(sequence, func.max(table.c.serial))))
    source.dispose()
    target.dispose()
    return url


def dump(file):
    with closing(sqlite3.connect(file)) as connection:
        return list(connection.iterdump())


def kept_from(release):
    return json.loads((FIXTURES / f"{release}.json").read_text())


def assert_whole(database_url, release):
    kept = kept_from(release)
    with Site(database_url, now=kept["now"]) as site:
        me = Visitor(site, kept["token"])
        CORRECTIONS.get(release, lambda answers: None)(kept["answers"])
        for path, answer in kept["answers"].items():
            if "/leaderboard" in path:
                # This is prose, and the entry beside it has its figures.
                answer.pop("share", None)
            assert _cut_to(answer, _answer(me, path)) == answer, path
        assert Visitor(site).post("/session", {"name": "Väinö", "password": PASSWORD})["has_password"]
        assert (
            Visitor(site).post("/password-reset", {"code": kept["reset"], "password": PASSWORD})["name"]
            == "Ada"
        )
        if slip := kept.get("slip"):
            assert Visitor(site).post("/welcome", {"code": slip})["name"] == "Åsa"
        assert me.play(me.get(f"/games/{kept['unfinished']}"), "redo", *EASY_WIN[55:])["status"] == "won"
        assert me.get("/standings", suits=1, period="all", undo=False)["total"] == 1
        me.finish(site.daily("spider-4"))
        assert me.leaderboard(site.daily("spider-4"))["me"]["rank"] == 1


def _answer(visitor, path):
    return json.loads(visitor.send("GET", path).text.replace(visitor.server.url, ""))


def _cut_to(old, new):
    """`new` without the fields that were added after `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: _cut_to(old[name], value) for name, value in new.items() if name in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(_cut_to, old, new))
    return new


def _use_the_coach_and_two_devices(site, me):
    solve(me, me.get("/puzzles/daily"))
    me.post(f"{a_mistake(me)[0]}/attempts", {"actions": []}, 201)
    me.post(f"/games/{me.deal(suits=1, seed='spider')['id']}/assist")
    running = me.play(me.enter(site.daily("spider-2")), "deal")
    me.post(f"/games/{running['id']}/second", {"actions": ["deal", "deal"]}, 201)
    me.post("/me/device-code", status=201)


def _stand_in_for_single_sign_on(connection, now):
    """These rows last only minutes or days, and a provider is needed to make them."""
    token = connection.scalar(select(func.min(tokens.c.hash)))
    question = {"token_hash": token, "issuer": "https://id.example", "subject": "1", "expires_at": now}
    connection.execute(insert(sso_questions), question)
    connection.execute(insert(sso_waits), {"hash": "0" * 64, "until": now + HOUR})


def _use_every_table(site, chat):
    me, ada, guest = (Visitor(site).register(name=name) for name in ("Väinö", "Ada", "A guest"))
    bot = Visitor(site).register(name="蜘蛛", kind="bot")
    final = site.daily()
    guest.win(final, "deal", "undo")
    site.now += MINUTE
    reported = me.as_operator().finish(final, "deal")
    bot.finish(final)
    site.command("results", "strike", ada.finish(final)["id"])
    site.next_day()
    guest.sign_in_as(me)
    site.wait_for_solver()
    challenge = me.post("/contests", {"suits": 1}, 201)["id"]
    me.play(me.enter(challenge), "deal")
    league = me.call("POST", "/leagues", {"name": "Tuesday club"}, 201, headers={"Idempotency-Key": "k" * 32})
    me.post(
        "/admin/channels", {"league": league["id"], "address": chat.address("club"), "reason": "Asked"}, 204
    )
    ada.post(f"/invitations/{league['invitation']}")
    cup, rounds = hold_tournament(me, a_round(site), a_round(site, HOUR), league=league["id"])
    ada.win(rounds[0])
    ada.call("PUT", f"/me{cup}", status=204)
    ada.call("PUT", f"/me/challenges/{challenge}", status=204)
    me.fetch("GET", f"{cup}/wall").raise_for_status()
    sheet = me.post("/admin/rosters", {"people": [{"name": "Åsa"}], "reason": "New member"}, 201)
    me.report(reported)
    _use_the_coach_and_two_devices(site, me)
    unfinished = me.play(me.deal(**EASY, actions=EASY_WIN[:55]), "undo")["id"]
    paths = [
        *(
            "/me/export",
            "/me/statistics",
            "/archive",
            "/standings?suits=1&period=all",
            f"/leagues/{league['id']}",
        ),
        *(f"/contests/{final}/leaderboard?kind={kind}" for kind in ("human", "bot")),
        *(f"/contests/{final}/histogram", f"/contests/{challenge}/progress"),
        *(cup, f"{cup}/standings", "/me/house", "/puzzles/daily", f"/games/{reported['id']}/report"),
    ]
    site.wait_for_jobs()
    with site.database(writing=True) as connection:
        reset = issue_reset(connection, ada.id, site.now)
        _stand_in_for_single_sign_on(connection, site.now)
        assert [
            name for name, table in metadata.tables.items() if not connection.execute(select(table)).first()
        ] == []
    answers = {path: _answer(me, path) for path in paths}
    codes = {"token": me.token, "reset": reset, "slip": sheet["slips"][0]["link"].split("#")[1]}
    return {"now": site.now, **codes, "unfinished": unfinished, "answers": answers}


if __name__ == "__main__":
    configure_logging("warning")
    with (
        tempfile.TemporaryDirectory() as folder,
        (FIXTURES / f"{version('spider-daily')}.json").open("x") as record,
    ):
        site = Site(f"sqlite:///{folder}/live.db", solver=True, house_players="on", graded_deals=1)
        site.fresh_month()
        with site, Receiver() as chat:
            json.dump(_use_every_table(site, chat), record, separators=(",", ":"))
        copy_database(Path(folder, "live.db"), copy := Path(folder, "copy.db"))
        Path(record.name).with_suffix(".db.gz").write_bytes(gzip.compress(copy.read_bytes(), mtime=0))
