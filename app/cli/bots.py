"""The library's commands, which the whole project has too."""

from spider_daily.cli.entering import enter
from spider_daily.cli.evaluating import evaluate

__all__ = ["enter", "evaluate"]
