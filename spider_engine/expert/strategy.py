"""The strongest house player as a strategy, which `spider-daily evaluate` finds by an entry point."""

from collections.abc import Sequence

from spider_daily.game import View, mode_of_view
from spider_daily.rules.actions import Play
from spider_engine.expert.house import house_player
from spider_engine.expert.player import Expert
from spider_engine.expert.sight import Sight

_PLAYER = house_player(Expert(), 3)


def level_3(view: View) -> Sequence[Play]:
    return _PLAYER(Sight.at(mode_of_view(view), view.position))
