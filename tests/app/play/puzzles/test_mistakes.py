import pytest

from app.core.clock import DAY
from spider_daily.rules.actions import parse_line
from spider_daily.rules.modes import MODES
from spider_daily.rules.positions import Position
from spider_engine.expert.answers import Decision
from spider_engine.expert.coaching.comparisons import SOUND
from spider_engine.expert.second_tries import Cost, Mistake, verdict_on
from spider_engine.expert.sight import Shown, Stretch
from tests.support.puzzles import a_mistake


@pytest.fixture
def me(site, me):
    site.wait_for_expert()
    return me


def try_line(player, path, actions):
    return player.post(f"{path}/attempts", {"actions": actions}, 201)


@pytest.mark.any_database
def test_a_live_dailys_mistake_shows_the_table_as_it_was_seen_and_judges_lines(site, me, new_player):
    game = me.enter(site.daily("spider-2"))
    path, worst = a_mistake(me, game)
    mistake, frames = me.get(path), me.get(f"/games/{game['id']}/replay")["frames"]
    assert (mistake["columns"], mistake["secret"]) == (frames[worst["after"]]["columns"], True)
    assert mistake["cost"].startswith(f"{100 * worst['lost']:.0f}% in chance")

    same, better = try_line(me, path, ["deal"]), try_line(me, path, worst["better"])
    assert (same["passed"], same["lost"], better["passed"], better["lost"]) == (False, worst["lost"], True, 0)
    assert "as good as the expert’s" in better["reason"]
    assert new_player().code("GET", path) == me.code("GET", f"{path}99") == "not_found"


@pytest.mark.any_database
def test_a_line_must_be_legal_and_stop_at_its_first_new_card(me):
    path, worst = a_mistake(me)
    lines = [["0>0:1"], [*worst["better"], "deal"], ["deal", "deal"], ["undo"]]
    codes = [me.code("POST", f"{path}/attempts", {"actions": line}) for line in lines]
    assert codes == ["illegal_move", *["invalid_request"] * 3]
    assert me.get("/me/export")["mistakes"] == []


def test_a_missed_one_comes_back_after_three_days_until_it_is_passed_then(site, me, new_player):
    path, worst = a_mistake(me)

    def due():
        return [
            f"/games/{each['game']}/mistakes/{each['after']}" for each in me.get("/puzzles/pack")["mistakes"]
        ]

    try_line(me, path, [])
    try_line(me, path, worst["better"])
    site.now += 2 * DAY
    assert due() == []
    site.now += DAY
    me.sign_in_as(new_player().add_password())
    assert due() == [path]
    try_line(me, path, ["deal"])
    assert due() == []
    site.now += 3 * DAY
    assert due() == [path]
    try_line(me, path, worst["better"])
    site.now += 3 * DAY
    assert due() == []


@pytest.mark.parametrize(
    ("lost", "moves", "won", "passed", "words"),
    [
        (0.0, 0, False, True, "as good as"),
        (0.0, 9, False, True, "as good as"),
        (0.02, 0, False, True, "close to the expert’s line: it costs 2% in chance."),
        (0.01, 9, True, False, "still costs 1% in chance and about 9 extra moves."),
        (0.05, 0, False, False, "better than in your game, but it still costs 5% in chance"),
        (0.2, 0, False, False, "no better"),
    ],
)
def test_another_line_passes_if_the_expert_values_it_about_as_highly_as_its_own(
    lost, moves, won, passed, words
):
    table = Position.from_text("|".join(["1", "15S", "16S", "16H", *["1KH"] * 7]))
    played = Stretch(0, table, parse_line("deal"), Shown(), finished=True, until=1, helped=False)
    mistake = Mistake(MODES["spider-2"], played, parse_line("0>1:1"), Cost(0.2, 0, won))
    verdict = verdict_on(
        mistake, mistake.with_line(parse_line("0>2:1")), Decision(0, 1, 0.5, SOUND(), lost, moves)
    )
    assert verdict.passed == passed
    assert words in str(verdict.reason)
