"""What a leaderboard's page shows of house players, and of the visitor's own result."""

import re
from datetime import timedelta

import pytest

from app.competition.contests.model import daily_id
from app.core.clock import DAY, HOUR
from spider_daily.rules.modes import DAILY_MODES
from tests.support.house import set_house
from tests.support.tournaments import a_round, hold_tournament

pytestmark = pytest.mark.any_database


def rows_of(html):
    """The ranks of the entries, and "house 2" for a house player."""
    body = re.search(r'id="entries".*?<tbody>(.*?)</tbody>', html, re.DOTALL)[1]
    found = re.findall(r'data-house="(\d)"|data-field="rank">(\d+)', body)
    return [f"house {level}" if level else int(rank) for level, rank in found]


def test_each_house_player_stands_once_and_at_its_true_place_on_a_board_of_several_pages(
    site, new_player, monkeypatch
):
    monkeypatch.setattr("app.web.pages.contests._A_PAGE", 2)
    monkeypatch.setattr("app.web.pages.contests._AROUND_ME", 1)
    contest, players = site.daily(), [new_player() for _ in range(5)]
    for deals, player in enumerate(players):
        player.finish(contest, *["deal", "undo"] * deals)
    # Below everyone, between two pages, and level with the best.
    set_house(site, contest, (0, 44, 99), (0, 44, 3), (0, 44, 0))
    pages, address = [], f"/contests/{contest}"
    while address:
        pages.append(rows_of(html := players[0].fetch("GET", address).text))
        address = (link := re.search(r'href="([^"]*)">Next page', html)) and link[1]
    assert pages == [["house 3", 1, 2], ["house 2", 3, 4], [5, "house 1"]]
    around = [rows_of(each.fetch("GET", f"/contests/{contest}?view=around").text) for each in players]
    assert around == [["house 3", 1], [2], [3], [4], [5, "house 1"]]


def test_no_address_shows_the_houses_results_on_a_daily_that_has_not_opened(site, me):
    league = me.as_operator().post("/leagues", {"name": "Ours"}, 201)["id"]
    tomorrow = site.today + timedelta(days=1)
    site.go_to(tomorrow, at=-12 * HOUR)
    contest = daily_id(tomorrow, DAILY_MODES[0])
    set_house(site, contest, *[(8, 0, 987)] * 3)
    routes = [path for path, methods in site.app.openapi()["paths"].items() if "get" in methods]
    pages = ["/", "/archive", "/archive/{day}", "/standings", "/statistics", "/leagues/{league_id}"]
    pages += ["/admin/results", *(f"/contests/{{contest_id}}{end}" for end in ("", "/wall", "/solution"))]
    queries = [{}, {"date": tomorrow}, {"month": str(tomorrow)[:7]}, {"contest": contest}]

    def showing_them():
        found = set()
        for route in routes + pages:
            address = route.replace("{contest_id}", contest).replace("{league_id}", league)
            address = address.replace("{day}", str(tomorrow))
            # A stream that has been let in never ends.
            if "{" in address or (address.endswith("/events") and site.today == tomorrow):
                continue
            for query in queries:
                if re.search(r'"moves":987\b|>987\b', me.fetch("GET", address, params=query).text):
                    found.add(route)
        return found

    assert showing_them() == set()
    site.now += DAY
    assert showing_them() >= {"/leagues/{league_id}", "/contests/{contest_id}", "/api/v1/daily"}


@pytest.mark.parametrize("own_kind", ["human", "bot"])
def test_the_visitors_own_result_stays_whichever_players_are_listed(site, new_player, own_kind):
    me = new_player(kind=own_kind)
    path, (contest,) = hold_tournament(me, a_round(site))
    me.win(contest)
    site.now += 2 * HOUR
    for query in "kind=human", "kind=bot", "kind=bot&view=no-undo":
        assert "All 8 runs in" in me.fetch("GET", f"/contests/{contest}?{query}").text
        assert "you took place 1 of 1" in me.fetch("GET", f"{path}?{query}").text


def test_what_few_look_for_is_folded_away_until_bots_are_listed(site, me):
    league = me.post("/leagues", {"name": "Ours"}, 201)["id"]
    tournament, (contest,) = hold_tournament(me, a_round(site))
    me.win(contest), me.win(site.daily())
    rare = re.compile(r"CSV|kind=bot|Commitment|\bPar\b|Your score")
    for address, least in (
        (f"/contests/{site.daily()}", {"CSV", "kind=bot", "Commitment", "Par", "Your score"}),
        ("/standings", {"CSV", "kind=bot"}),
        (tournament, {"CSV", "kind=bot"}),
        (f"/leagues/{league}", {"CSV"}),
    ):
        html = me.fetch("GET", address).text.partition("<main")[2]
        shown, _, folded = html.partition('<details id="details" class="panel">')
        assert (rare.findall(shown), set(rare.findall(folded))) == ([], least), address
    assert '<details id="details" class="panel" open>' in me.fetch("GET", "/standings?kind=bot").text
