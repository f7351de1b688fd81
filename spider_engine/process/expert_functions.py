"""The expert's functions that the engine offers. Each lane has its own instance."""

from functools import cached_property

from spider_daily.rules.actions import Play
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.records import Record
from spider_engine.expert import grading, hints, house, reports
from spider_engine.expert.answers import Advice, Decision, Grade, Level, Report
from spider_engine.expert.player import Expert
from spider_engine.expert.sight import SeenGame, Sight, Stretch, seen_game


class ExpertFunctions:
    @cached_property
    def _expert(self) -> Expert:
        return Expert()

    def advise(self, sight: Sight, idea: int) -> Advice:
        return hints.advise(self._expert, sight, idea)

    def report(self, game: SeenGame) -> Report:
        return reports.report(self._expert, game)

    def judge(self, mode: Mode, stretch: Stretch) -> Decision:
        return reports.judge(self._expert, mode, stretch)

    def agreement(self, record: Record) -> float | None:
        return reports.agreement(self._expert, seen_game(record))

    def grade(self, mode: Mode, layout: Layout) -> Grade:
        return grading.grade(self._expert, mode, layout)

    def play_house(self, mode: Mode, layout: Layout, level: Level) -> tuple[Play, ...]:
        return house.play_house(self._expert, mode, layout, level)
