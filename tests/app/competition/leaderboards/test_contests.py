import pytest

from app.core.clock import SECOND
from app.play.results.sort_keys import leaderboard_tally, sort_key_of
from app.play.results.tallies import adjust


@pytest.fixture
def field(site, new_player):
    """Seven players, best first. The last four are level, even in time, but for when they finished."""
    contest, solution = site.daily(), site.solution_of(site.daily())
    players = [new_player() for _ in range(7)]
    players[2].finish(contest, *solution[:10])
    players[1].win(contest, "deal", "undo")
    players[0].win(contest)
    for player in players[3:]:
        site.now += SECOND
        player.finish(contest)
    return players


def test_the_board_is_in_order_and_its_pages_join_up(site, nobody, field):
    pages = [nobody.leaderboard(site.daily(), limit=3)]
    while pages[-1]["next"]:
        pages.append(nobody.leaderboard(site.daily(), limit=3, cursor=pages[-1]["next"]))
    entries = [(entry["rank"], entry["player"]["id"]) for page in pages for entry in page["entries"]]
    assert entries == list(enumerate((player.id for player in field), 1))
    assert (len(pages), pages[0]["total"], pages[0]["me"]) == (3, 7, None)


def test_around_me_centres_a_full_page_on_each_player(site, field):
    pages = [player.leaderboard(site.daily(), around="me", limit=3) for player in field]
    assert [page["me"]["rank"] for page in pages] == [1, 2, 3, 4, 5, 6, 7]
    assert [page["entries"][0]["rank"] for page in pages] == [1, 1, 2, 3, 4, 5, 5]
    assert [page["percentile"] for page in pages] == [100, 83, 66, 50, 33, 16, 0]
    assert [bool(page["next"]) for page in pages] == [True] * 5 + [False] * 2
    assert all(page["me"] in page["entries"] for page in pages)


def test_games_without_undo_are_ranked_among_themselves(site, field):
    board = field[2].leaderboard(site.daily(), undo=False)
    assert (board["total"], board["me"]["rank"]) == (6, 2)
    assert field[1].leaderboard(site.daily(), undo=False)["me"] is None


def test_less_time_beats_an_earlier_finish(site, me, new_player):
    slow = me.enter(site.daily())
    site.now += 500
    me.play(slow, "resign")
    site.now += SECOND
    (quick := new_player()).finish(site.daily())
    assert me.ranking(site.daily()) == [quick.name, me.name]
    assert me.leaderboard(site.daily())["me"]["rank"] == 2


def test_humans_and_bots_are_apart(site, me, new_player):
    bot = new_player(kind="bot")
    for player in (me, bot):
        player.finish(site.daily())
    assert (me.ranking(site.daily()), me.ranking(site.daily(), kind="bot")) == ([me.name], [bot.name])
    assert bot.leaderboard(site.daily())["me"] is None


def test_the_histogram_counts_wins_and_marks_par_and_me(site, field):
    par = len(site.solution_of(site.daily()))
    histogram = field[1].get(f"/contests/{site.daily()}/histogram")
    assert (histogram["par"], histogram["me"]) == (par, par + 2)
    for each in histogram["bins"]:
        assert each["wins"] == sum(each["first"] <= moves <= each["last"] for moves in (par, par + 2))
    assert sum(each["wins"] for each in histogram["bins"]) == 2


def test_a_shared_result_has_figures_and_a_link_but_no_cards(site, me, new_player):
    me.finish(site.daily(), "deal")
    assert me.leaderboard(site.daily())["share"].splitlines() == [
        f"Spider Daily {site.today} · Spider, 1 suit",
        "⬜" * 8,
        "1 move · 0:00",
        f"{site.url}/contests/{site.daily()}",
    ]
    new_player().finish(site.daily())
    assert me.leaderboard(site.daily())["share"].splitlines()[2] == "1 move · 0:00 · rank 2 of 2"


@pytest.mark.parametrize("query", ["limit=0", "limit=101", "cursor=x", "cursor=ä", "kind=cat", "limt=5"])
def test_a_bad_query_is_refused(site, nobody, query):
    assert nobody.code("GET", f"/contests/{site.daily()}/leaderboard?{query}") == "invalid_request"


def test_one_endless_win_does_not_flatten_the_histogram(site, me):
    par = len(site.solution_of(site.daily()))
    with site.database(writing=True) as connection:
        adjust(
            connection,
            [(leaderboard_tally(site.daily(), "human", without_undo=False), sort_key_of(8, 0, 9000, 0), 1)],
        )
    bins = me.get(f"/contests/{site.daily()}/histogram")["bins"]
    assert bins[0]["first"] <= par <= bins[0]["last"] < par + 30
    assert (bins[-1]["last"], bins[-1]["wins"]) == (9000, 1)
