import csv
import html
import io
import re

import pytest

from app.competition.leaderboards.cell_text import as_text
from app.competition.leaderboards.standings import read_standings
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import Visitor, unique


def rows_of(response, separator=","):
    assert response.headers["content-type"] == "text/csv; charset=utf-8", response.text
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(
        csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline=""), delimiter=separator)
    )


@pytest.mark.parametrize(
    "name",
    [
        "=1+1",
        "+A1",
        "-2",
        "@SUM(A1)",
        "＝1+1",
        '"=1',
        "007",
        "1e5",
        "1-2",
        "May 5",
        "3. mai",
        "TRUE",
        "#N/A",
        "12:30 pm",
    ],
)
def test_a_name_that_would_be_worked_out_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


def test_other_names_stay_as_they_are_but_for_a_formula_after_a_separator():
    plain = ["Łucja 山田", "Ann-Marie", "May", "Bold Moth 42", "O'Neil", "Lee, Ann", "R2D2"]
    assert list(map(as_text, plain)) == plain
    assert (as_text("x;=1+1"), as_text('a,"@x')) == ("x;'=1+1", "a,'\"@x")


def test_every_table_gives_all_its_rows_from_its_route_and_its_page(site, new_player, monkeypatch):
    monkeypatch.setattr("app.competition.leaderboards.spreadsheets._ROWS_AT_A_TIME", 2)
    players = [new_player(name=unique(name)) for name in ("=1+1", "Łucja 山田", 'Lee; "A", B', "نور", "Åse")]
    me, daily = players[0], site.daily()
    league = me.post("/leagues", {"name": "Ours"}, 201)
    path, (first, _) = hold_tournament(me, a_round(site), a_round(site))
    for detours, player in enumerate(players):
        player.post(f"/invitations/{league['invitation']}")
        for contest in (daily, first):
            player.win(contest, *["deal", "undo"] * 2 * detours)
    expected = [(str(rank), player.name) for rank, player in enumerate(players, 1)]
    expected[0] = ("1", f"'{me.name}")

    pages = [f"/contests/{daily}", "/standings", f"/leagues/{league['id']}", path]
    links = [
        html.unescape(link)
        for page in pages
        for link in re.findall(
            r'href="([^"]*format=csv[^"]*)"',
            me.fetch("GET", page, headers={"Accept-Language": "fi-FI,en"}).text,
        )
    ]
    assert len(links) == 5
    for link in links:
        assert [(row["sija"], row["nimi"]) for row in rows_of(me.fetch("GET", link), ";")] == expected, link
    top = rows_of(me.send("GET", f"{path}/standings", params={"format": "csv", "limit": 1}))
    assert (len(top), top[0]["points"], top[0]["round_1"], top[0]["round_2"]) == (5, "224", "224", "")
    assert "separator=comma" in me.fetch("GET", path, headers={"Accept-Language": "en-GB"}).text
    assert "separator=comma" in me.fetch("GET", path, headers={"Accept-Language": "*"}).text


def test_an_empty_table_has_its_headings_and_a_refusal_is_no_file(site, nobody):
    response = nobody.send("GET", f"/contests/{site.daily()}/leaderboard?format=csv")
    assert response.text.lstrip("\ufeff").startswith("rank,name,kind,won,")
    assert (
        rows_of(response),
        f"leaderboard-{site.daily()}.csv" in response.headers["content-disposition"],
    ) == ([], True)
    assert nobody.code("GET", "/contests/unknown/leaderboard?format=csv") == "not_found"


def test_a_result_that_moves_while_a_file_is_made_is_neither_doubled_nor_dropped(
    site, new_player, monkeypatch
):
    monkeypatch.setattr("app.competition.leaderboards.spreadsheets._ROWS_AT_A_TIME", 2)
    players = [new_player() for _ in range(5)]
    for detours, player in enumerate(players):
        player.win(site.daily(), *["deal", "undo"] * 5 * detours)
    site.next_day()
    climbers = [players[-1]]

    def climb_after_the_first_page(connection, wanted, *others):
        if wanted.cursor and climbers:
            climbers.pop().win(site.daily())
        return read_standings(connection, wanted, *others)

    monkeypatch.setattr("app.competition.leaderboards.routes.read_standings", climb_after_the_first_page)
    rows = rows_of(players[0].send("GET", "/standings?suits=1&format=csv"))
    assert [(row["rank"], row["name"]) for row in rows] == [
        (str(rank), player.name) for rank, player in enumerate(players, 1)
    ]
    assert players[-1].get("/standings", suits=1)["me"]["rank"] == 1


@pytest.mark.parametrize("language", ["no-NO", "no", "nn-NO", "nb-NO", "fi-SE"])
@pytest.mark.any_database
def test_a_language_with_a_decimal_comma_gets_semicolons_in_any_country(site, me, language):
    me.finish(site.daily())
    page = me.fetch("GET", f"/contests/{site.daily()}", headers={"Accept-Language": language})
    assert "separator=semicolon" in page.text


def test_a_leagues_files_name_the_cup_and_list_the_absent_with_ids_for_an_operator(site, new_player):
    operator, names = new_player().as_operator(), [unique(name) for name in ("Aino", "Bea", "Cai")]
    people = [
        {"name": name, "list_id": each} for name, each in zip(names, ("4101", "007", None), strict=True)
    ]
    sheet = operator.post("/admin/rosters", {"people": people, "league": unique("7B"), "reason": "Term"}, 201)
    bea = Visitor(site)
    bea.id = bea.post("/welcome", {"code": sheet["slips"][1]["link"].split("#")[1]})["id"]
    path, (only,) = hold_tournament(bea, a_round(site), name='Kevät/cup "7"', league=sheet["league"])
    bea.win(only)
    query = {"format": "csv", "members": True, "language": "fi"}
    for route, name in (
        (f"{path}/standings", f"Kev%C3%A4t-cup-7-pistetilanne-{site.today}.csv"),
        (f"/contests/{only}/leaderboard", f"Kev%C3%A4t-cup-7-kierros-1-tulostaulu-{site.today}-spider-1.csv"),
    ):
        response = operator.send("GET", route, params=query)
        assert response.headers["content-disposition"].endswith(f"filename*=UTF-8''{name}")
        assert [(row["sija"], row["nimi"], row["pisteet"], row["tunnus"]) for row in rows_of(response)] == [
            ("1", names[1], "224", "'007"),
            ("", names[0], "", "4101"),
            ("", names[2], "", ""),
        ]
        assert ["tunnus" in row for row in rows_of(bea.send("GET", route, params=query))] == [False] * 3
        assert [row["name"] for row in rows_of(bea.send("GET", route, params={"format": "csv"}))] == [
            names[1]
        ]
