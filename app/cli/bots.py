"""The library's commands, which the whole project has too."""

from spider_daily.cli.enter import enter
from spider_daily.cli.evaluate import evaluate
from spider_daily.cli.report import report
from spider_daily.cli.watch import watch

__all__ = ["enter", "evaluate", "report", "watch"]
