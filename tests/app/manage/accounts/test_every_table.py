"""Every table with a player's data is in their export, and has none of it after their deletion.

A new table fails here until it is listed, and until `player` has a row in it.
"""

import pytest
from sqlalchemy import select

from app.core.clock import DAY, HOUR
from app.core.db.tables import games, metadata
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import enqueue
from app.manage.accounts.credentials import issue_reset
from tests.support.challenges import challenge_by
from tests.support.puzzles import a_mistake, solve
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import unique

NO_PLAYERS_DATA = {
    "site", "uptime", "topics", "tallies", "short_codes", "house_games", "graded_deals", "puzzle_ratings",
    "league_channels", "announcements",
}  # fmt: skip
NOT_EXPORTED = {
    "jobs": "Work still to be done, named by an id alone.",
    "receipts": "The ids of things that the export has, kept for a day.",
    "former_players": "Hashes of ids alone.",
}
# No row of these names a player. tests/app/manage/sso shows when they go.
OF_SINGLE_SIGN_ON = {
    "sso_questions": "Kept for minutes, and deleted with the sign-in that it belongs to.",
    "sso_waits": "Hashes alone, of people who have no player.",
}
KEPT_AFTER_DELETION = {
    "audit_log": "Operators answer for their acts, and the privacy page says that these stay."
}


def of_games(field):
    return lambda export: [game[field] for game in export["games"] if game[field]]


def named(part, name):
    return lambda export: [each for each in export[part] if each["name"] == name]


def challenges(*, hosted):
    return lambda export: [
        each for each in export["challenges"] if (each["host"]["id"] == export["player"]["id"]) == hosted
    ]


# For each table, the part of the export that has its rows.
EXPORTED = {
    "players": lambda export: export["player"]["name"],
    "enrolments": lambda export: export["enrolments"],
    "tokens": lambda export: export["tokens"] and export["sign_ins"],
    "device_codes": lambda export: export["device_codes"],
    "password_resets": lambda export: export["reset_links"],
    "site_invitations": lambda export: export["sign_in_links"],
    "tournaments": named("tournaments", "Made"),
    "tournament_visits": named("tournaments", "Opened"),
    "contests": challenges(hosted=True),
    "visits": challenges(hosted=False),
    "games": of_games("id"),
    "actions": lambda export: [
        game for game in export["games"] if game["status"] == "playing" and game["actions"]
    ],
    "packed_logs": lambda export: [
        game for game in export["games"] if game["status"] == "resigned" and game["actions"]
    ],
    "held_games": of_games("held_games"),
    "reports": of_games("report"),
    "solver_lines": of_games("solver_lines"),
    "mistakes": lambda export: export["mistakes"],
    "puzzle_attempts": lambda export: export["puzzle_attempts"],
    "puzzle_days": lambda export: export["daily_puzzles_solved"],
    "player_ratings": lambda export: export["puzzle_rating"],
    "results": lambda export: export["results"],
    "standings": lambda export: export["standings"],
    "tournament_standings": lambda export: export["tournament_standings"],
    "leagues": named("leagues", "Ours"),
    "memberships": lambda export: export["memberships"],
    "audit_log": lambda export: export["acts_by_operators"],
}


@pytest.fixture
def player(site, new_player):
    """Someone with a row in every table that can have one."""
    operator, player = new_player().as_operator(), new_player()
    roster = {"people": [{"name": unique("Ann")}], "league": "7B", "reason": "A private note"}
    (slip,) = operator.post("/admin/rosters", roster, 201)["slips"]
    signed_in = player.post("/welcome", {"code": slip["link"].split("#")[1]})
    player.id, player.name, player.token = signed_in["id"], signed_in["name"], signed_in["token"]
    player.post("/me/tokens", {"name": "laptop"}, 201)
    player.post("/me/device-code", status=201)
    player.call("POST", "/leagues", {"name": "Ours"}, 201, headers={"Idempotency-Key": "k" * 32})
    site.wait_for_expert()
    player.report(player.finish(site.daily(), "deal"))
    running = player.play(player.enter(site.daily("spider-2")), "deal")
    player.post(f"/games/{running['id']}/second", {"actions": ["deal", "deal"]}, 201)
    player.post(f"/games/{player.deal()['id']}/assist")
    solve(player, player.get("/puzzles/daily"))
    player.post(f"{a_mistake(player)[0]}/attempts", {"actions": []}, 201)
    player.finish(hold_tournament(player, a_round(site), name="Made")[1][0])
    player.call("PUT", "/me" + hold_tournament(operator, a_round(site), name="Opened")[0], status=204)
    with site.database(writing=True) as connection:
        issue_reset(connection, player.id, site.now)
        enqueue(connection, JobKind.REPORT, running["id"], site.now + DAY)
        player.games = connection.execute(
            select(games.c.serial, games.c.id).where(games.c.player_id == player.id)
        ).all()
    challenge_by(site, player, HOUR)
    player.call("PUT", f"/me/challenges/{challenge_by(site, operator, HOUR)}", status=204)
    return player


def tables_with_data_of(site, player):
    """Those with a row that has the player's id or name, or that refers to one of their games."""
    marks, serials = (
        [player.id, player.name, *(game.id for game in player.games)],
        {game.serial for game in player.games},
    )
    found = set()
    with site.database() as connection:
        for table in metadata.sorted_tables:
            to_games = [column.name for column in table.c if column.references(games.c.serial)]
            for row in connection.execute(select(table)).mappings():
                if any(mark in str(row) for mark in marks) or serials & {row[name] for name in to_games}:
                    found.add(table.name)
    return found


def test_every_table_is_listed_once():
    assert sorted([*NO_PLAYERS_DATA, *OF_SINGLE_SIGN_ON, *NOT_EXPORTED, *EXPORTED]) == sorted(metadata.tables)


def test_each_table_with_a_players_data_is_in_the_export_and_in_the_deletion(site, player):
    assert tables_with_data_of(site, player) == {*EXPORTED, *NOT_EXPORTED}
    export = player.get("/me/export")
    assert [table for table, part in EXPORTED.items() if not part(export)] == []
    assert of_games("report")(export)[0] == player.report(export["games"][0])
    assert "A private note" not in str(export)
    player.post("/me/delete", status=204)
    assert tables_with_data_of(site, player) == KEPT_AFTER_DELETION.keys()


def test_an_export_link_works_only_for_the_player_whom_it_names(me, new_player):
    assert me.get("/me/export", player=me.id)["player"]["id"] == me.id
    assert new_player().code("GET", "/me/export", params={"player": me.id}) == "other_player"
