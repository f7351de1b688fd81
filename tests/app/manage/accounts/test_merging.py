import pytest
from sqlalchemy import update

from app.core.clock import MINUTE
from app.core.db.tables import games, players
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import enqueue
from tests.support.servers import eventually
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
    assert account.get("/standings", suits=1)["me"]["points"] == 224
    assert account.get(f"/leagues/{league['id']}")["owner"] == account.id
    guest.token = old_token
    assert guest.code("GET", "/me") == "unauthenticated"


def fates(answer):
    return [entry["fate"] for entry in answer["merged_entries"]]


def points(player, league=None):
    own = player.get(f"/leagues/{league}/standings" if league else "/standings", suits=1, period="all")["me"]
    return own and own["points"]


@pytest.mark.parametrize("guest_moves", [[], ["deal"]])
def test_an_accounts_own_entry_stands_though_a_guest_began_earlier(site, account, guest, guest_moves):
    earlier = guest.play(guest.enter(site.daily()), *guest_moves)
    site.now += MINUTE
    won = account.win(site.daily())
    assert fates(guest.sign_in_as(account)) == ["practice"]
    leaderboard = account.leaderboard(site.daily())
    assert (leaderboard["total"], leaderboard["me"]["game"], leaderboard["me"]["rank"]) == (1, won["id"], 1)
    assert account.get(f"/games/{earlier['id']}")["ranked"] is False
    assert (account.get("/me/statistics")["streaks"]["won"], points(account)) == (1, 224)


@pytest.mark.parametrize("final", [False, True])
def test_an_untouched_entry_gives_way_to_the_guests(site, account, guest, final):
    contest = site.daily()
    untouched = account.enter(contest)
    site.now += MINUTE
    won = guest.win(contest)
    if final:
        site.next_day()
    assert fates(guest.sign_in_as(account)) == ["replaced"]
    leaderboard = account.leaderboard(contest)
    assert (leaderboard["total"], leaderboard["me"]["game"], points(account)) == (1, won["id"], 224)
    assert account.get(f"/games/{untouched['id']}")["ranked"] is False


def test_an_unfinished_later_game_goes_on_unranked(site, account, guest):
    account.finish(site.daily(), "deal")
    site.now += MINUTE
    later = guest.enter(site.daily())
    guest.sign_in_as(account)
    assert account.play(later, *site.solution_of(site.daily()))["status"] == "won"
    assert [entry["won"] for entry in account.leaderboard(site.daily())["entries"]] == [False]


def test_a_guests_final_win_and_league_points_show_under_the_account_which_can_take_the_name(
    site, account, guest
):
    contest, name = site.daily(), guest.name
    league = guest.post("/leagues", {"name": "Ours"}, 201)["id"]
    guest.win(contest)
    site.next_day()
    assert fates(guest.sign_in_as(account)) == ["entry"]
    assert (points(account), points(account, league), account.ranking(contest)) == (224, 224, [account.name])
    assert account.call("PATCH", "/me", {"name": name})["name"] == name


def test_a_second_final_result_stays_on_its_leaderboard_and_counts_for_nothing_else(
    site, account, guest, nobody
):
    contest, name = site.daily(), guest.name
    guest.win(contest)
    site.now += MINUTE
    own = account.finish(contest)
    site.next_day()
    before = nobody.ranking(contest), nobody.get("/standings", suits=1)
    assert fates(guest.sign_in_as(account)) == ["guest_name"]
    assert (nobody.ranking(contest), nobody.get("/standings", suits=1)) == before
    assert (
        account.leaderboard(contest)["me"]["game"]
        == account.get(f"/contests/{contest}")["entry"]["game"]
        == own["id"]
    )
    assert account.get("/me/statistics")["streaks"]["won"] == 0
    account.call("PATCH", "/me", {"name": name})
    assert nobody.ranking(contest).count(name) == 1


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


@pytest.mark.parametrize("order", [1, -1])
def test_of_several_guests_the_first_to_begin_counts_whichever_signs_in_first(
    site, account, new_player, order
):
    contest, guests = site.daily(), [new_player(), new_player()]
    first = guests[0].finish(contest, "deal")
    site.now += MINUTE
    guests[1].win(contest)
    site.next_day()
    winners_name = guests[1].name
    for guest in guests[::order]:
        guest.sign_in_as(account)
    league = account.post("/leagues", {"name": "Ours"}, 201)["id"]
    among_members = account.get(f"/leagues/{league}/leaderboards/{contest}")
    assert (among_members["total"], among_members["me"]["game"], points(account, league)) == (
        1,
        first["id"],
        0,
    )
    assert account.ranking(contest) == [winners_name, account.name]


def test_entries_that_the_first_release_left_under_a_guests_name_move_to_the_account(site, account, guest):
    guest.win(contest := site.daily())
    untouched = account.enter(contest)["id"]
    site.next_day()
    with site.database(writing=True) as connection:
        connection.execute(update(games).where(games.c.id == untouched).values(set_aside=True))
        connection.execute(
            update(games).where(games.c.player_id == guest.id).values(player_id=account.id, guest_id=guest.id)
        )
        connection.execute(update(players).where(players.c.id == guest.id).values(merged_into=account.id))
        enqueue(connection, JobKind.OLD_GUESTS, account.id, site.now)
    eventually(lambda: points(account) == 224)
    assert account.ranking(contest) == [account.name]


def test_a_guests_struck_win_does_not_become_a_win_again(site, account, guest):
    account.finish(site.daily(), "deal")
    site.command("results", "strike", (struck := guest.win(site.daily()))["id"])
    guest.sign_in_as(account)
    assert {game["id"]: game["counts_as"] for game in account.get("/games")["games"]}[
        struck["id"]
    ] == "struck"
    assert account.ranking(site.daily()) == [account.name]


def test_an_offline_game_sent_before_and_after_signing_in_is_one_game(account, guest):
    body = {"seed": "train", "offline_id": guest.id}
    game = guest.deal(**body)
    guest.sign_in_as(account)
    assert guest.post("/games", body)["id"] == game["id"]
