import pytest
from sqlalchemy import insert, update

from app.core.clock import HOUR
from app.core.db.tables import jobs, password_resets, players, results
from app.manage.admin.audit import entries
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import PASSWORD, Visitor, unique

WHY = {"reason": "A <b>complaint</b>"}


def logged(site, count):
    with site.database() as connection:
        return [(row.actor_id, row.act, row.subject_name, row.reason) for row in entries(connection, count)][
            ::-1
        ]


def page(visitor, path, **query):
    return visitor.fetch("GET", f"/admin{path}", params=query).raise_for_status().text


def test_the_role_needs_a_password_and_a_sign_in_and_ends_at_once(site, me):
    assert "needs a password" in site.command("players", "promote", me.name).output
    program = Visitor(site, me.token)
    me.as_operator()
    assert [each.fetch("GET", "/admin").status_code for each in (me, program)] == [200, 404]
    site.command("players", "demote", me.name, "--reason", "Left the club")
    assert me.fetch("GET", "/admin").status_code == 404
    assert logged(site, 2) == [(None, "promote", me.name, ""), (None, "demote", me.name, "Left the club")]
    assert f": demote {me.name}: Left the club" in site.command("audit", "--limit", "1").output


def test_the_first_operator_comes_from_a_command(site, nobody):
    name = unique("Teacher")
    link = site.command(
        "players", "promote", "--new", name, "--url", "https://club.example/spider"
    ).stdout.strip()
    address, code = link.split("#")
    assert address == "https://club.example/spider/reset"
    # The command reads the real clock, and the site's is years ahead.
    with site.database(writing=True) as connection:
        connection.execute(update(password_resets).values(expires_at=site.now + HOUR))
    nobody.token = nobody.post("/password-reset", {"code": code, "password": PASSWORD})["token"]
    assert name in page(nobody, "", search=name.upper())
    assert "already has that name" in site.command("players", "promote", "--new", name).output


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PUT", "/admin", None),
        ("GET", "/api/v1/admin/rosters", None),
        ("POST", "/api/v1/admin/rosters", {"x": 1}),
    ],
)
@pytest.mark.any_database
def test_to_others_it_answers_as_any_unknown_address_does(me, nobody, method, path, body):
    for visitor in (me, nobody, Visitor(me.server, "sd_wrong")):
        real, unknown = (visitor.fetch(method, each, body) for each in (path, path.replace("admin", "nimda")))
        assert (real.status_code, real.text.replace("admin", "nimda")) == (404, unknown.text)
    assert "admin" not in nobody.fetch("GET", "/openapi.json").text


def test_each_act_on_a_player_works_and_is_logged_with_who_and_why(site, me, operator):
    game, route, name, old = me.win(site.daily()), f"/admin/players/{me.id}", unique("Polite"), me.name
    assert operator.code("POST", f"{route}/ban", {"reason": " "}) == "invalid_request"
    operator.post(f"{route}/rename", {"name": name, **WHY}, 204)
    for off, on in (
        (f"{route}/ban", f"{route}/unban"),
        (f"/admin/results/{game['id']}/strike", f"/admin/results/{game['id']}/restore"),
    ):
        operator.post(off, WHY, 204)
        assert operator.ranking(site.daily()) == []
        assert name in page(operator, "/results", contest=f"{site.url}/contests/{site.daily()}?view=top")
        operator.post(on, WHY, 204)
        assert operator.ranking(site.daily()) == [name]
    code = operator.post(f"{route}/reset-link", WHY)["link"].split("#")[1]
    assert Visitor(site).post("/password-reset", {"code": code, "password": PASSWORD})["id"] == me.id
    acts = [
        ("rename_player", old),
        *((act, name) for act in ("ban", "unban", "strike", "restore", "reset_link")),
    ]
    assert logged(site, 6) == [(operator.id, *act, WHY["reason"]) for act in acts]
    for shown in (page(operator, "/log"), page(operator, f"/players/{me.id}")):
        assert ("A &lt;b&gt;complaint" in shown, code in shown) == (True, False)


def test_a_name_can_be_made_to_hold(site, me, operator):
    operator.post(f"/admin/players/{me.id}/rename", {"name": unique("Polite"), "fixed": True, **WHY}, 204)
    assert me.refusal("PATCH", "/me", {"name": me.name})["reason"] == "name_is_fixed"
    site.command("players", "rename", me.id, unique("Free"))
    assert me.call("PATCH", "/me", {"name": me.name})["name"] == me.name


def test_a_refused_act_is_not_logged_and_operators_cannot_take_each_other_over(site, operator, new_player):
    other = new_player().as_operator()
    for act in ("ban", "reset-link", "sign-in-link"):
        assert (
            operator.refusal("POST", f"/admin/players/{other.id}/{act}", WHY)["reason"]
            == "operator_by_command"
        )
    assert (
        operator.code("POST", f"/admin/players/{other.id}/rename", {"name": operator.name, **WHY})
        == "name_taken"
    )
    assert logged(site, 1) == [(None, "promote", other.name, "")]


def test_leagues_and_tournaments_are_renamed_and_closed(site, me, operator):
    league, name = me.post("/leagues", {"name": "Rude"}, 201), unique("Polite")
    path, (only,) = hold_tournament(me, a_round(site), league=league["id"])
    game = me.enter(only)
    for each in (f"/leagues/{league['id']}", path):
        operator.post(f"/admin{each}/rename", {"name": name, **WHY}, 204)
        assert me.get(each)["name"] == name
    assert page(operator, "/groups", search=name.lower()).count('class="tall"') == 2
    operator.post(f"/admin/leagues/{league['id']}/close", WHY, 204)
    assert (me.get("/leagues")["leagues"], me.get(f"/games/{game['id']}")["status"]) == ([], "expired")
    assert [row[1] for row in logged(site, 2)] == ["close_tournament", "close_league"]


def test_a_suspects_replay_opens_only_once_the_contest_is_final(site, me, operator):
    path, (only,) = hold_tournament(
        me, a_round(site), league=me.post("/leagues", {"name": "Ours"}, 201)["id"]
    )
    game = me.win(only)
    with site.database(writing=True) as connection:
        connection.execute(update(results).where(results.c.game_id == game["id"]).values(luck=1e300))
        connection.execute(update(players).where(players.c.id == me.id).values(evidence=1e300))
    replay = f"/games/{game['id']}/replay"
    assert (me.name in page(operator, "/suspects"), replay in page(operator, "/suspects")) == (True, False)
    assert operator.code("GET", replay) == "contest_not_final"
    site.now += HOUR
    assert (replay in page(operator, "/suspects"), operator.get(replay)["status"]) == (True, "won")
    assert operator.get(path)["state"] == "final"
    operator.post(f"/admin/players/{me.id}/clear", WHY, 204)
    assert me.name not in page(operator, "/suspects")


def test_failed_jobs_and_the_coming_dailies_are_shown(site, operator):
    # Or the job that plans dailies could see the setting below.
    site.wait_for_database_jobs()
    with site.database(writing=True) as connection:
        connection.execute(insert(jobs).values(kind="settle", key="gone", attempts=5, error="DiskFull"))
    with site.set_to(days_ahead=1):
        shown = page(operator, "/server")
    assert ("settle gone: DiskFull" in shown, shown.count(">ready<"), shown.count("0 of 4 proved")) == (
        True,
        1,
        1,
    )
    operator.post("/admin/jobs/retry", WHY, 204)
    assert "DiskFull" not in page(operator, "/server")


def test_a_listed_player_is_found_by_the_name_on_the_list_and_a_total_is_nobody(site, new_player):
    operator, names = new_player().as_operator(), [unique("Ida"), unique("Åse")]
    file = f"Name;Class\n{names[0]};7A\n{names[1]};7B\n2;\n".encode()
    rows = operator.call("POST", "/admin/rosters/preview", content=file)["rows"]
    assert [(row["take"], row["rest"]) for row in rows[1:]] == [(True, "7A"), (True, "7B"), (False, "")]
    slip, _ = operator.post(
        "/admin/rosters", {"people": [{"name": each} for each in names], "reason": "Term"}, 201
    )["slips"]
    ida = Visitor(site, Visitor(site).post("/welcome", {"code": slip["link"].split("#")[1]})["token"])
    renamed = ida.call("PATCH", "/me", {"name": unique("Rude")})["name"]
    assert renamed in operator.fetch("GET", f"/admin?search={names[0]}").text
