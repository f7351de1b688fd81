"""A slip belongs to an enrolled person, never to a name."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from app.core.clock import DAY, as_datetime
from app.core.db.tables import enrolments
from tests.app.core.db.releases import copy_of
from tests.support.sites import Site
from tests.support.visitors import Visitor, unique

WHY = {"reason": "Autumn term"}


@pytest.fixture
def names():
    return [unique(name) for name in ("Ann Lee", "Robert Smiht", "Cecilia Virtanen", "Dmitri Oyelaran")]


def preview(operator, *names):
    return operator.call("POST", "/admin/rosters/preview", content="\n".join(["Name", *names]).encode())[
        "rows"
    ][1:]


def send(operator, people, league="7B"):
    return operator.post("/admin/rosters", {"people": people, "league": league, **WHY}, 201)["slips"]


def enrol(operator, *names, league="7B"):
    """Each one, signed in by their slip."""
    return [holder(operator, slip) for slip in send(operator, [{"name": name} for name in names], league)]


def holder(operator, slip):
    person = Visitor(operator.server)
    person.id = person.post("/welcome", {"code": slip["link"].split("#")[1]})["id"]
    return person


def who(row):
    """Whether the line is ticked, who it certainly is, and who it may be."""
    return row["take"], row["player"], [each["player"] for each in row["candidates"]]


def test_a_name_that_has_changed_hands_is_a_choice_and_the_slip_opens_the_chosen_account(operator, names):
    ann, bob = enrol(operator, *names)[:2]
    ann.call("PATCH", "/me", {"name": (nickname := unique("Zed"))})
    bob.call("PATCH", "/me", {"name": names[0]})
    for listed in names, names[:1]:
        assert who(preview(operator, *listed)[0]) == (False, None, [ann.id, bob.id])
    (slip,) = send(operator, [{"name": names[0], "listed": names[0], "player": ann.id}])
    assert (holder(operator, slip).id, slip["name"], slip["plays_as"]) == (ann.id, names[0], nickname)
    assert bob.get("/me")["name"] == names[0]
    (slip,) = send(operator, [{"name": names[0], "listed": names[0], "player": bob.id}])
    assert (holder(operator, slip).id, slip["name"]) == (bob.id, names[1])


def test_a_namesake_from_another_class_is_a_choice_with_each_ones_league_and_date(site, operator, names):
    first, autumn = enrol(operator, *names)[0], site.now
    site.now += DAY
    row, *others = preview(operator, names[0], unique("Eve"), unique("Finn"))
    assert [who(row), *map(who, others)] == [(False, None, [first.id]), (True, None, []), (True, None, [])]
    (slip,) = send(operator, [{"name": row["name"], "listed": row["listed"], "namesake": True}], "7C")
    assert (slip["name"], holder(operator, slip).id != first.id) == (f"{names[0]} 2", True)
    (row,) = preview(operator, names[0])
    assert [(each["league"], each["enrolled_at"][:10]) for each in row["candidates"]] == [
        ("7B", str(as_datetime(autumn).date())),
        ("7C", str(site.today)),
    ]
    assert "7C" in operator.fetch("GET", "/admin", params={"search": names[0]}).text


def test_the_same_list_makes_nobody_twice_after_corrections_on_the_site_and_in_the_preview(operator, names):
    edited = [{"name": unique("Annie"), "listed": names[0]}, *({"name": name} for name in names[1:])]
    people = [holder(operator, slip) for slip in send(operator, edited)]
    people[1].call("PATCH", "/me", {"name": unique("Bobby")})
    operator.post(f"/admin/players/{people[2].id}/rename", {"name": unique("Cissy"), **WHY}, 204)
    people[3].add_password()
    rows = preview(operator, *names)
    assert list(map(who, rows)) == [(False, each.id, [each.id]) for each in people]
    assert [row["candidates"][0]["gets_slips"] for row in rows] == [True, True, True, False]
    stale = {"people": [{"name": names[1]}], **WHY}
    assert operator.refusal("POST", "/admin/rosters", stale)["reason"] == "roster_out_of_date"


@pytest.mark.parametrize(
    ("correct", "alone"),
    [
        (lambda name: name.replace("Smiht", "Smíth"), True),
        (lambda name: " ".join(reversed(name.split())), True),
        (lambda _: unique("Bobby Jones"), False),
    ],
    ids=["a spelling", "the order", "quite another name"],
)
def test_a_name_corrected_in_the_list_makes_nobody_twice(operator, names, correct, alone):
    bob = enrol(operator, *names)[1]
    names[1] = correct(names[1])
    row = preview(operator, names[1])[0] if alone else preview(operator, *names)[1]
    assert (who(row), row["candidates"][0]["next_name"]) == ((False, None, [bob.id]), names[1])
    (slip,) = send(operator, [{"name": names[1], "listed": names[1], "player": bob.id, "rename": True}], "7b")
    assert (slip["name"], holder(operator, slip).get("/me")["name"]) == (names[1], names[1])
    assert preview(operator, *names)[1]["player"] == bob.id
    assert [league["size"] for league in operator.get("/leagues")["leagues"]] == [5]


def test_twins_on_one_list_are_a_choice_as_their_lines_may_have_changed_places(operator, names):
    rows = preview(operator, *names, names[0])
    slips = send(operator, [{"name": row["name"], "listed": row["listed"]} for row in rows])
    twins = {slips[0]["player"], slips[-1]["player"]}
    again = preview(operator, names[0], *names)[:2]
    assert [(take, certain, set(candidates)) for take, certain, candidates in map(who, again)] == [
        (False, None, twins)
    ] * 2


def test_only_an_enrolled_person_without_a_password_gets_a_slip(operator, names, me):
    keen, forgetful = enrol(operator, *names[:2])
    keen.add_password()
    for people, code in (
        ([{"name": me.name, "player": me.id}], "not_found"),
        ([{"name": names[0], "player": keen.id}], "forbidden"),
        ([{"name": name, "player": forgetful.id} for name in names[1:3]], "name_taken"),
        ([{"name": me.name, "player": forgetful.id, "rename": True}], "name_taken"),
    ):
        assert operator.code("POST", "/admin/rosters", {"people": people, **WHY}) == code
    assert forgetful.get("/me")["name"] == names[1]


def test_enrolments_of_the_last_release_are_read_from_its_audit_log(tmp_path):
    url = copy_of("1.1.0", tmp_path)
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as old, old:
        logged = (
            "SELECT subject_id, detail, acted_at FROM audit_log WHERE act = 'enrol' AND subject_name = 'Åsa'"
        )
        player_id, league, enrolled_at = old.execute(logged).fetchone()
        old.execute("UPDATE players SET name = 'Zed', name_key = 'zed' WHERE id = ?", [player_id])
        old.execute(
            "INSERT INTO players (id, name, name_key, kind, banned, created_at)"
            " VALUES ('twin', 'Z', 'z', 'human', 0, 0)"
        )
        for subject in ("twin", "Åsa 2"), ("deleted", "Bo"):
            old.execute(
                "INSERT INTO audit_log VALUES (NULL, ?, NULL, '', 'enrol', ?, ?, ?, '')",
                [enrolled_at, *subject, league],
            )
    with Site(url).database() as connection:
        rows = {row.player_id: tuple(row)[1:5] for row in connection.execute(select(enrolments))}
    assert (rows[player_id], rows["twin"], "deleted" in rows) == (
        ("Åsa", "Åsa", league, enrolled_at),
        ("Åsa", "Åsa 2", league, enrolled_at),
        False,
    )
