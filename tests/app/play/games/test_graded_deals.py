import pytest
from sqlalchemy import delete, insert, select

from app.core.db.tables import graded_deals
from spider_daily.rules.modes import MODES
from spider_daily.rules.seeds import layout_for
from tests.support.servers import eventually

ONE_SUIT = MODES["spider-1"]


def pool(site):
    with site.database() as connection:
        return {row.difficulty: row.seed for row in connection.execute(select(graded_deals))}


def grade_of(site, seed):
    engine = site.app.state.services.engine
    return site.on_its_loop(engine.grade(ONE_SUIT, layout_for(seed, 1), background=False))


@pytest.fixture(autouse=True)
def _empty_pool(site):
    site.wait_for_jobs()
    with site.database(writing=True) as connection:
        connection.execute(delete(graded_deals))


@pytest.mark.slow
def test_a_job_refills_the_pool_with_deals_of_each_grade(site, me, monkeypatch):
    monkeypatch.setattr("app.play.games.graded_deals.DISTINCT_MODES", [ONE_SUIT])
    with site.database(writing=True) as connection:
        connection.execute(insert(graded_deals), {"mode": "spider-1", "difficulty": "easy", "seed": "old"})
    with site.set_to(graded_deals=1):
        assert me.deal(suits=1, difficulty="easy")["seed"] == "old"
        site.wait_for_jobs()
    assert {grade: grade_of(site, seed) for grade, seed in pool(site).items()} == {
        grade: grade for grade in ("easy", "medium", "hard")
    }


def test_a_deal_comes_from_the_pool_whatever_the_options_and_else_is_graded_at_once(site, me):
    with site.database(writing=True) as connection:
        connection.execute(
            insert(graded_deals), {"mode": "spider-1", "difficulty": "medium", "seed": "pooled"}
        )
    body = {"variant": "black_widow", "suits": 1, "difficulty": "medium", "rules": {"undo": False}}
    game = me.deal(**body)
    assert (game["seed"], game["variant"], game["rules"]["undo"], pool(site)) == (
        "pooled",
        "black_widow",
        False,
        {},
    )
    answer = eventually(lambda: (response := me.send("POST", "/games", body)).status_code != 503 and response)
    assert grade_of(site, answer.json()["seed"]) == "medium"


@pytest.mark.parametrize("body", [{"difficulty": "brutal"}, {"difficulty": "easy", "seed": "1"}])
def test_a_difficulty_must_be_known_and_stand_alone(me, body):
    assert "difficulty" in me.refusal("POST", "/games", body)["detail"]
