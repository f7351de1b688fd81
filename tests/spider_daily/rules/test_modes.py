from spider_daily.rules.modes import MODES, ORDINARY_MODES


def test_the_ordinary_mode_has_neither_option():
    assert MODES["black-widow-2-no-undo-relaxed"].ordinary == MODES["black-widow-2"]
    assert len(ORDINARY_MODES) == 6
