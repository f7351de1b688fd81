import pytest

from app.clock import MINUTE
from tests.support.visitors import Visitor


@pytest.fixture
def account(new_player):
    return new_player().add_password()


@pytest.fixture
def guest(new_player):
    return new_player()


def test_signing_in_brings_the_guests_games_results_and_leagues_along(site, account, guest):
    free, ranked, running = guest.deal(), guest.win(site.daily()), guest.enter(site.daily("spider-2"))
    league, old_token = guest.post("/leagues", {"name": "Ours"}, 201), guest.token
    assert guest.sign_in_as(account)["merged_games"] == 3
    assert {game["id"] for game in account.get("/games")["games"]} == {
        free["id"],
        ranked["id"],
        running["id"],
    }
    assert account.ranking(site.daily()) == [account.name]
    assert account.enter(site.daily("spider-2"), 200)["id"] == running["id"]
    assert account.enter(site.daily())["ranked"] is False
    assert account.get("/standings", suits=1)["me"]["points"] == 180
    assert account.get(f"/leagues/{league['id']}")["owner"] == account.id
    guest.token = old_token
    assert guest.code("GET", "/me") == "unauthenticated"


@pytest.mark.parametrize("guest_first", [True, False])
def test_of_two_ranked_games_in_a_live_contest_the_earlier_begun_counts(site, account, guest, guest_first):
    first, second = (guest, account) if guest_first else (account, guest)
    earlier = first.finish(site.daily())
    site.now += MINUTE
    later = second.win(site.daily())
    guest.sign_in_as(account)
    board = account.leaderboard(site.daily())
    assert (board["total"], board["me"]["game"], board["me"]["player"]["id"]) == (
        1,
        earlier["id"],
        account.id,
    )
    assert account.get(f"/games/{later['id']}")["ranked"] is False
    assert [each["points"] for each in account.get("/standings", suits=1)["entries"]] == [0]


def test_an_unfinished_later_game_goes_on_unranked(site, account, guest):
    account.finish(site.daily(), "deal")
    site.now += MINUTE
    later = guest.enter(site.daily())
    guest.sign_in_as(account)
    assert account.play(later, *site.solution_of(site.daily()))["status"] == "won"
    assert [entry["won"] for entry in account.leaderboard(site.daily())["entries"]] == [False]


def test_final_boards_stay_as_they_are(site, account, guest, nobody):
    contest = site.daily()
    won = guest.win(contest)
    site.now += MINUTE
    account.finish(contest)
    site.next_day()
    before = nobody.leaderboard(contest), nobody.get("/standings", suits=1)
    guest.sign_in_as(account)
    assert (nobody.leaderboard(contest), nobody.get("/standings", suits=1)) == before
    assert account.leaderboard(contest)["me"]["game"] == won["id"]
    assert account.get("/me/statistics")["modes"][0]["streak"] == 1


def test_one_account_is_never_merged_into_another(account, guest):
    guest.add_password().deal()
    token = guest.token
    assert guest.sign_in_as(account)["merged_games"] == 0
    guest.token = token
    assert len(guest.get("/games")["games"]) == 1


def test_signing_in_does_not_rid_an_account_of_a_struck_result(site, account, guest):
    waiting = guest.enter(site.daily())
    site.now += MINUTE
    site.command("results", "strike", account.finish(site.daily())["id"])
    guest.sign_in_as(account)
    assert account.play(waiting, *site.solution_of(site.daily()))["ranked"] is False
    assert account.leaderboard(site.daily())["total"] == 0


def test_a_bot_that_signs_in_stays_itself_and_off_the_humans_board(site, account, new_player):
    bot = new_player(kind="bot")
    bot.finish(site.daily())
    assert Visitor(site, bot.token).sign_in_as(account)["merged_games"] == 0
    assert (bot.ranking(site.daily()), bot.ranking(site.daily(), kind="bot")) == ([], [bot.name])


def test_a_league_shows_one_entry_for_a_member_however_many_guests_they_were(site, account, new_player):
    contest, guests, games = site.daily(), [new_player(), new_player()], []
    for guest in guests:
        site.now += MINUTE
        games.append(guest.finish(contest, *["deal"] * (2 - len(games)))["id"])
    site.next_day()
    for guest in guests:
        guest.sign_in_as(account)
    board = account.get(
        f"/leagues/{account.post('/leagues', {'name': 'Ours'}, 201)['id']}/leaderboards/{contest}"
    )
    assert (board["total"], board["me"]["game"]) == (1, games[0])
