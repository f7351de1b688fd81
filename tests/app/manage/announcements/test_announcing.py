"""Announcements, from real servers to a receiver on this machine."""

import re
from datetime import date

import pytest
from sqlalchemy import select

from app.competition.tournaments.round_jobs import store_deal
from app.core.clock import DAY, HOUR, MINUTE, SECOND
from app.core.db.tables import audit_log, jobs
from app.manage.announcements import sending
from app.manage.announcements.jobs import LOOK_EVERY
from app.manage.announcements.texts import as_text
from tests.support.challenges import ONE_SUIT
from tests.support.deals import PROOFS
from tests.support.loops import run
from tests.support.receivers import Receiver
from tests.support.servers import eventually
from tests.support.sites import Site, moment
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import Visitor

ADDRESS = "https://club.example/spider"
SECRET = "hook-4f9a"


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def new_site(database_url, receiver):
    usual = {"notify_urls": receiver.address(SECRET), "public_url": ADDRESS, "backups": False}
    return lambda now, **settings: Site(database_url, now, **usual | settings)


@pytest.fixture
def site(new_site):
    """At noon on 1 January 2030, having sent that day's message."""
    with new_site(moment("2030-01-01T12:00Z")) as site:
        site.go_to(date(2030, 1, 1))
        site.wait_for_database_jobs()
        yield site


def after(site, time):
    site.now += time
    site.wait_for_database_jobs()


def give_channel(operator, league, address, **fields):
    operator.post(
        "/admin/channels", {"league": league["id"], "address": address, "reason": "Asked", **fields}, 204
    )


def test_a_new_site_speaks_at_once_and_then_each_morning(new_site, receiver):
    with new_site(moment("2030-01-01T03:00+02:00"), timezone="Europe/Helsinki") as site:
        site.wait_for_database_jobs()
        assert receiver.messages(SECRET) == [f"Today’s deals are open: 1 January 2030.\n{ADDRESS}/"]
        site.go_to(date(2030, 1, 1))
        winner, second, banned = (Visitor(site).register(name=name) for name in ("Ada", "Bo", "Rude"))
        banned.win(site.daily())
        moves = winner.win(site.daily(), "deal", "undo")["moves"]
        second.finish(site.daily(), "deal")
        second.play(second.enter(site.daily("spider-2")), "deal")
        Visitor(site).register(name="Robot", kind="bot").win(site.daily("spider-4"))
        site.command("players", "ban", "Rude")
        after(site, 20 * HOUR - MINUTE)
        assert len(receiver.posts) == 1
        after(site, MINUTE)
        after(site, HOUR)
    assert receiver.messages(SECRET)[1:] == [
        f"Today’s deals are open: 2 January 2030.\n{ADDRESS}/\nThe winners of 1 January 2030:\n"
        f"Spider, 1 suit: Ada, in {moves} moves\nSpider, 2 suits: Bo, with 0 of 8 runs"
    ]


def test_a_second_server_a_restart_and_downtime_bring_one_message_a_day(new_site, receiver):
    start = moment("2030-01-01T12:00Z")
    for now, count in ((start, 1), (start + HOUR, 1), (start + 9 * DAY, 2)):
        with new_site(now) as one, new_site(now) as other:
            one.wait_for_database_jobs()
            other.wait_for_database_jobs()
        assert len(receiver.posts) == count
    assert "10 January" in receiver.messages(SECRET)[1]


@pytest.mark.any_database
def test_a_server_that_stops_while_sending_does_not_send_again(new_site, receiver):
    receiver.may_answer.clear()
    with new_site(moment("2030-01-01T12:00Z")) as site:
        eventually(lambda: receiver.posts)
    receiver.may_answer.set()
    with new_site(site.now + HOUR) as site:
        site.wait_for_database_jobs()
    assert len(receiver.posts) == 1


def test_a_refused_message_is_tried_again_but_only_where_it_failed(new_site, receiver, capfd):
    receiver.status = 500
    with Receiver() as sound:
        addresses = f"{receiver.address(SECRET)} {sound.address('sound')} unknown://{SECRET}"
        with new_site(moment("2030-01-01T12:00Z"), notify_urls=addresses) as site:
            operator = Visitor(site).register().as_operator()
            for wait in (0, *[3 * MINUTE] * 6):
                after(site, wait)
            assert len(receiver.posts) == 5
            shown = "".join(
                operator.fetch("GET", f"/admin/{tab}").text for tab in ("announcements", "server")
            )
            assert "with the status 500" in shown
            assert "does not know this kind of address" in shown
            receiver.status = 200
            operator.post("/admin/jobs/retry", {"reason": "Mended"}, 204)
            after(site, MINUTE)
            after(site, HOUR)
        assert (len(receiver.posts), len(sound.posts)) == (6, 1)
    log = capfd.readouterr().err
    assert "job failed" in log
    assert SECRET not in log + shown


def test_a_league_hears_of_its_day_and_its_tournament_and_nobody_else_does(site, receiver, new_player):
    operator, ada, outsider = new_player().as_operator(), new_player(name="Ada"), new_player(name="Outsider")
    league, other = ada.post("/leagues", {"name": "7B"}, 201), outsider.post("/leagues", {"name": "8A"}, 201)
    give_channel(operator, league, receiver.address("ours"))
    give_channel(operator, other, receiver.address("theirs"), language="fi")
    after(site, 0)
    path, rounds = hold_tournament(ada, a_round(site), a_round(site, HOUR), league=league["id"])
    hold_tournament(ada, a_round(site), name="By link")
    link = ADDRESS + path
    moves = ada.win(rounds[0])["moves"]
    outsider.win(site.daily())
    ada.finish(site.daily(), "deal")
    for wait in (LOOK_EVERY, 11 * MINUTE, 50 * MINUTE, 10 * MINUTE, LOOK_EVERY, DAY):
        after(site, wait)
    points = ada.get(f"{path}/standings")["entries"][0]["points"]
    assert receiver.messages("ours")[1:] == [
        f"Cup: round 1 is open until 1 Jan 12:10 UTC.\n{link}",
        f"Cup: round 1 has ended.\nThe winner: Ada, in {moves} moves\n{link}",
        f"Cup: round 2 is open until 1 Jan 13:10 UTC.\n{link}",
        f"Cup has ended.\n1. Ada, {points} points\n{link}",
        f"Today’s deals are open: 2 January 2030.\n{ADDRESS}/\nThe winners of 1 January 2030:\n"
        "Spider, 1 suit: Ada, with 0 of 8 runs",
    ]
    assert "2. tammikuuta" in receiver.messages("theirs")[1]
    assert not re.search("Cup|Ada|7B", str(receiver.messages("theirs") + receiver.messages(SECRET)))


@pytest.mark.any_database
def test_after_downtime_a_league_gets_one_message_with_what_is_still_news(site, receiver, new_player):
    operator = new_player().as_operator()
    league = operator.post("/leagues", {"name": "7B"}, 201)
    give_channel(operator, league, receiver.address("ours"))
    after(site, 0)
    rounds = [a_round(site, day * DAY - HOUR, duration_s=DAY // SECOND) for day in range(1, 6)]
    hold_tournament(operator, *rounds, league=league["id"])
    hold_tournament(operator, a_round(site, HOUR), league=league["id"], name="Long over")
    after(site, 4 * DAY + HOUR)
    after(site, MINUTE)
    (message,) = receiver.messages("ours")[1:]
    assert re.findall(r"\d January|round \d|Long over", message)[:2] == ["5 January", "round 4"]
    assert message.count("\n\n") == 1


@pytest.mark.any_database
def test_a_cup_whose_last_round_was_missed_has_no_winner_until_that_is_cancelled(site, receiver, new_player):
    ada = new_player(name="Ada").as_operator()
    league = ada.post("/leagues", {"name": "7B"}, 201)
    give_channel(ada, league, receiver.address("ours"))
    path, (first, missed) = hold_tournament(ada, a_round(site), a_round(site, HOUR), league=league["id"])
    ada.win(first)
    after(site, 3 * HOUR)
    assert ada.get(path)["state"] == "final"
    assert "Cup has ended" not in str(receiver.messages("ours"))
    assert ada.fetch("DELETE", f"/api/v1{path}/rounds/{missed}").is_success
    after(site, LOOK_EVERY)
    assert receiver.messages("ours")[-1].startswith("Cup has ended.\n1. Ada")


@pytest.mark.any_database
def test_a_cups_end_is_told_again_after_an_unplayed_round_is_played(site, receiver, new_player):
    ada = new_player(name="Ada").as_operator()
    league = ada.post("/leagues", {"name": "7B"}, 201)
    give_channel(ada, league, receiver.address("ours"))
    path, (first, unplayed) = hold_tournament(ada, a_round(site), a_round(site), league=league["id"])
    ada.win(first)
    after(site, LOOK_EVERY)
    after(site, HOUR)
    replayed = ada.post(f"{path}/rounds/{unplayed}/start")["rounds"][1]["contest"]
    with site.database(writing=True) as connection:
        store_deal(connection, path.split("/")[-1], replayed, PROOFS[ONE_SUIT], site.now)
    ada.finish(replayed, "deal")
    after(site, HOUR)
    assert sum("Cup has ended" in message for message in receiver.messages("ours")) == 2


def test_signs_that_would_style_a_name_become_look_alikes():
    styled = "*a* **b** _c_ d__e__f `g` ä_h_ä"
    assert not re.search(r"[*`]|_(?![a-z])", as_text(styled))
    assert len(as_text(styled)) == len(styled)
    assert as_text("ada_lovelace") == "ada_lovelace"


def test_a_message_that_is_too_long_for_its_service_goes_in_parts(receiver):
    lines = [f"Line {number}" for number in range(600)]

    async def send():
        address = f"mmost://127.0.0.1:{receiver.port}/token"
        await sending.send(
            await sending.sender_for(address, "Club", may_read_files=False), "7B", "\n".join(lines)
        )

    run(send())
    parts = [body["text"] for _, body in receiver.posts]
    assert max(map(len, parts)) <= 4000
    assert re.findall(r"Line \d+", "\n".join(parts)) == lines


@pytest.mark.parametrize(
    "address",
    [
        "fcm://project/device?keyfile={}",
        "vapid://ada@example.org/device?keyfile={}",
        "vapid://ada@example.org/device?subfile={}",
        "mailto://ada:secret@127.0.0.1?from=ada@example.org&pgppub={}",
        "mailto://ada:secret@127.0.0.1?from=ada@example.org&pgpprv={}",
    ],
)
def test_only_the_sites_own_addresses_may_name_a_key_file(address, tmp_path):
    (file := tmp_path / "key.json").write_text("{}")
    assert run(sending.sender_for(address.format(file), "Club", may_read_files=True))
    with pytest.raises(sending.NotSent, match="key file"):
        run(sending.sender_for(address.format(file), "Club", may_read_files=False))


@pytest.mark.any_database
def test_names_stay_text(site, receiver, new_player):
    operator, names = new_player().as_operator(), ["@everyone", "<!channel> <@1>", "[a](http://b.invalid)"]
    league = operator.post("/leagues", {"name": "@here"}, 201)
    path, (contest,) = hold_tournament(
        operator, a_round(site), league=league["id"], name="<at>all</at> @room"
    )
    for name in names:
        player = new_player(name=name)
        player.post(f"/invitations/{league['invitation']}")
        player.finish(contest, "deal")
    operator.post(f"{path}/close")
    # Apprise hands Mattermost its text unescaped, as it does Discord.
    give_channel(operator, league, f"mmost://127.0.0.1:{receiver.port}/token")
    after(site, 0)
    (text,) = (body["text"] for path, body in receiver.posts if path == "/hooks/token")
    assert not re.search(r"@\w|<[!@a/]|\]\(|http://b", text)
    assert [name for name in (*names, "@here") if name not in text.replace("\u200b", "")] == []


def test_the_console_tests_and_removes_a_channel_and_never_shows_its_address(site, receiver, new_player):
    operator = new_player().as_operator()
    league = operator.post("/leagues", {"name": "7B"}, 201)
    wanted = {"league": league["id"], "reason": "Asked"}
    for address in ("", "chat.example", f"unknown://{SECRET}", "json://", "json://a json://b", "json://a/\0"):
        problem = operator.refusal("POST", "/admin/channels", wanted | {"address": address})
        assert (problem["code"], SECRET in str(problem)) == ("invalid_request", False), address
    with_file = wanted | {"address": f"workflows://127.0.0.1:{receiver.port}/abc/def?template={__file__}"}
    assert operator.refusal("POST", "/admin/channels", with_file)["reason"] == "channel_reads_a_file"
    for _ in range(2):
        give_channel(operator, league, f" {receiver.address(f'{SECRET}2')}\n")
        after(site, 0)
    page = operator.fetch("GET", "/admin/announcements").text
    test = {"channel": re.findall(r'name="channel" value="(.*?)"', page)[1]}
    operator.post("/admin/channels/test", test, 204)
    assert [text[:14] for text in receiver.messages(f"{SECRET}2")] == ["Today’s deals ", "This is a test"]
    receiver.status = 404
    assert "status 404" in operator.refusal("POST", "/admin/channels/test", test)["detail"]
    with site.database() as connection:
        stored = [connection.execute(select(table)).all() for table in (audit_log, jobs)]
    assert SECRET not in f"{page} {stored} {operator.get('/me/export')} {site.settings!r}"

    operator.post(f"/admin/channels/{league['id']}/remove", {"reason": "Asked"}, 204)
    after(site, DAY)
    assert len(receiver.messages(f"{SECRET}2")) == 3
    assert operator.code("POST", "/admin/channels/test", test) == "not_found"
