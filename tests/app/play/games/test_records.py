from app.core.clock import SECOND
from tests.support.deals import EASY


def test_a_replay_of_a_live_contest_holds_just_what_the_player_saw(site, me):
    seen = [me.enter(site.daily())]
    for action in ("deal", "undo"):
        site.now += SECOND
        seen.append(me.play(seen[-1], action))
    replay = me.get(f"/games/{seen[0]['id']}/replay")
    assert [frame["columns"] for frame in replay["frames"]] == [game["columns"] for game in seen]
    steps = [(frame["action"], frame["elapsed_ms"]) for frame in replay["frames"]]
    assert steps == [(None, 0), ("deal", 1000), ("undo", 2000)]


def test_a_long_replay_comes_in_pages(me):
    path = f"/games/{me.deal(**EASY, actions=['deal', 'undo'] * 500)['id']}/replay"
    first = me.get(path)
    last = me.get(path, start=first["next"])
    assert [frame["moves"] for frame in first["frames"] + last["frames"]] == list(range(1001))
    assert (last["total"], last["next"]) == (1001, None)


def test_once_final_anyone_reads_ranked_games_but_not_practice(site, me, nobody, new_player):
    contest = site.daily()
    ranked, practice = me.finish(contest, "deal"), me.enter(contest)
    site.next_day()
    assert nobody.get(f"/games/{ranked['id']}/record")["actions"] == ["deal"]
    assert nobody.get(f"/games/{ranked['id']}/replay")["player"] == me.name
    assert new_player().code("GET", f"/games/{practice['id']}/record") == "not_found"
    assert len(nobody.get(f"/contests/{contest}/replay")["frames"][-1]["completed"]) == 8
    assert (
        me.get(f"/games/{practice['id']}")["seed"] == nobody.get(f"/contests/{contest}")["seed"] is not None
    )
