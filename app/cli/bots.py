"""The library's commands, which the whole project has too."""

from spider_daily.cli.enter import enter
from spider_daily.cli.evaluate import evaluate

__all__ = ["enter", "evaluate"]
