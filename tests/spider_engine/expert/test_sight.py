import pickle

from spider_daily.rules.actions import Command, Move, parse_action
from spider_daily.rules.records import Record
from spider_daily.rules.seeds import layout_for
from spider_engine.expert.sight import SeenGame, Shown, Sight, seen_game, sight_of, stretches
from tests.spider_daily.rules.tables import SPIDER_4, run, table
from tests.spider_engine.expert.games import beginners_game, cut, played

# Shows 8C 4D 8S 9C JD 9D QH QS 4C QC.
LAYOUT = layout_for("spider", 4)


def record(actions):
    return Record(SPIDER_4, LAYOUT, tuple(map(parse_action, actions.split())))


def test_a_sight_holds_the_moves_since_the_last_new_card():
    sight = sight_of(record("0>3:1 3>5:1"))
    assert (sight.start, sight.moves) == (sight_of(record("0>3:1")).position, (Move(3, 5, 1),))
    assert sight_of(record("0>3:1 3>5:1 undo")) == sight_of(record("0>3:1"))
    assert sight_of(record("0>3:1 3>5:1 undo undo redo redo")) == sight == pickle.loads(pickle.dumps(sight))


def test_cards_that_undo_hid_again_stay_known():
    shown = sight_of(record("0>3:1 deal undo undo")).shown
    assert shown == Shown(
        frozenset({(0, 4, LAYOUT.card_at(0, 4))}), frozenset({(4, tuple(LAYOUT.next_row(5)))})
    )
    assert not sight_of(record("0>3:1 undo 0>5:1")).shown


def test_a_dealt_ace_is_known_though_it_left_at_once_with_its_run():
    row = "AH 2S 3S 4S 5S 6S 7S 8S 9S TS"
    layout, before = table("[3C] " + run("H", low="2"), stock=row)
    positions = before, played(SPIDER_4, layout, before, [Command.DEAL]), before
    [last] = stretches(SeenGame(SPIDER_4, (Command.DEAL, Command.UNDO), positions))
    assert last.shown == Shown(frozenset({(0, 0, "3C")}), frozenset({(0, tuple(row.split()))}))


def test_a_sight_that_is_carried_along_equals_one_read_from_the_record():
    game = beginners_game(SPIDER_4, "carried")
    positions = seen_game(game).positions
    sight = Sight.at(SPIDER_4, positions[0])
    for count, play in enumerate(game.actions, 1):
        sight = sight.after(play, positions[count])
        assert sight == sight_of(cut(game, count))
