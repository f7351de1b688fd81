"""From `MODULE:FUNCTION`, or a house player's level, to the function."""

import pkgutil
import re
import sys
from importlib import import_module
from importlib.metadata import entry_points
from operator import attrgetter
from pathlib import Path
from typing import cast

from spider_daily.evaluation.faults import users_traceback
from spider_daily.game import Strategy

LEVELS = ("1", "2", "3")
_HOUSE_PLAYERS = "spider_daily.house_players"
_NAME = re.compile(r"(?:\.[/\\])?(?P<module>\w[\w./\\-]*?)(?:\.py)?:(?P<function>[\w.]+)")


class Unloadable(Exception):
    """The text says why, and what to do."""


def locate(name: str) -> tuple[str, str]:
    """The module and the function."""
    if name in ("1", "2"):
        return "spider_daily.strategies", f"level_{name}"
    if name in LEVELS:
        # The server's package offers it, where that is installed.
        for offered in entry_points(group=_HOUSE_PLAYERS, name=name):
            return offered.module, offered.attr
        raise Unloadable(
            f"house player {name} needs Numba and comes with the whole project: "
            "install that in place of the library, or choose level 1 or 2"
        )
    if not (match := _NAME.fullmatch(name)):
        raise Unloadable(
            f"{name!r} is neither a house player's level (1, 2 or 3) nor MODULE:FUNCTION, "
            "such as bot:choose for the function `choose` in bot.py"
        )
    return re.sub(r"[/\\]", ".", match["module"]), match["function"]


def load(name: str) -> Strategy:
    """Import the strategy. The current folder's modules come first from now on, so use a process of its own."""
    module_name, function = locate(name)
    if name not in LEVELS:
        _import_first_from(Path.cwd())
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(f"{error.name}."):
            raise Unloadable(f"there is no module {module_name} in {Path.cwd()}") from None
        raise Unloadable(f"importing {module_name} failed:\n{users_traceback(error)}") from None
    if module_name in sys.stdlib_module_names and not hasattr(module, function):
        raise Unloadable(f"{module_name} is one of Python's own modules: give your file another name")
    try:
        found = attrgetter(function)(module)
    except AttributeError:
        found = None
    if not callable(found):
        raise Unloadable(f"{getattr(module, '__file__', None) or module_name} has no function {function}")
    return cast(Strategy, found)


def _import_first_from(folder: Path) -> None:
    sys.path.insert(0, str(folder))
    # Otherwise a process that the strategy starts would run the command's script again, and import the user's `app`.
    vars(sys.modules["__main__"]).pop("__file__", None)
    # The command may have loaded a package with the name of one of the user's, such as `app`.
    own = {module.name for module in pkgutil.iter_modules([str(folder)])}
    for loaded in list(sys.modules):
        if loaded.partition(".")[0] in own - sys.stdlib_module_names - {"spider_daily", "__main__"}:
            del sys.modules[loaded]
