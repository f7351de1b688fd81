from spider_daily.rules.actions import Command, Move
from spider_daily.rules.positions import Column
from spider_daily.rules.steps import advance, preview, take_back
from tests.spider_daily.rules.tables import BLACK_WIDOW_4, SPIDER_4, run, table


def test_an_uncovered_card_turns_up():
    after, _ = advance(SPIDER_4, *table("[2D] [9C] 6H", "7S"), Move(0, 1, 1))
    assert after.columns[:2] == (Column(1, ("9C",)), Column(0, ("7S", "6H")))


def test_a_run_leaves_and_turns_the_card_beneath_it():
    after, _ = advance(SPIDER_4, *table(f"[4D] {run('H', low='2')}", "AH"), Move(1, 0, 1))
    assert (after.columns[0], after.completed) == (Column(0, ("4D",)), "H")


def test_a_deal_that_completes_two_runs_removes_both_and_is_taken_back_whole():
    layout, before = table(run("S", low="2"), "5C", f"[3D] {run('H', low='2')}", stock="AS 9C AH")
    after, step = advance(SPIDER_4, layout, before, Command.DEAL)
    assert after.completed == "SH"
    assert after.columns[:3] == (Column(0, ()), Column(0, ("5C", "9C")), Column(0, ("3D",)))
    assert take_back(after, step) == before


def test_a_face_down_king_under_queen_to_ace_is_no_run():
    after, _ = advance(SPIDER_4, *table(f"[KS] {run('S', 'Q', '2')}", "AS"), Move(1, 0, 1))
    assert (after.completed, after.columns[0].hidden, len(after.columns[0].cards)) == ("", 1, 12)


def test_in_black_widow_a_mixed_king_to_ace_moves_but_stays():
    after, _ = advance(BLACK_WIDOW_4, *table(f"{run('S', low='7')} {run('H', '6')}", ""), Move(0, 1, 13))
    assert (after.completed, len(after.columns[1].cards)) == ("", 13)


def test_empty_columns_take_cards_after_the_stock_is_gone():
    after, _ = advance(SPIDER_4, *table("3C KH", ""), Move(0, 1, 1))
    assert (after.stock_rows, after.columns[1].cards) == (0, ("KH",))


def test_a_preview_removes_runs_and_neither_turns_nor_deals_a_card():
    _, before = table(f"[4D] {run('H', low='2')}", "[5D] AH", stock="2C", completed="S")
    after = preview(before, [Move(1, 0, 1), Command.DEAL])
    assert (after.columns[:2], after.stock_rows, after.completed) == ((Column(1, ()), Column(1, ())), 1, "SH")
