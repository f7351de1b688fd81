"""Which modules a script imports, so that a page can fetch them all at once and carry only their words."""

import posixpath
import re
from functools import cache
from typing import Any

from app.core.i18n.in_scripts import catalogue_for
from app.core.i18n.languages import Language
from app.core.paths import STATIC

BOARD_STYLES = ("table", "board", "dialogs", "ending", "medals")
_AT_ONCE = re.compile(r'^(?:import|export)\b[^;"]*"(\.[^"]+\.js)";', re.MULTILINE)
_ON_DEMAND = re.compile(r'(?<!typeof )\bimport\("(\.[^"]+\.js)"\)(?!\.[A-Z])')


@cache
def modules_of(script: str, *, on_demand: bool = False) -> tuple[str, ...]:
    """`script` and all that it imports. With `on_demand`, also what it may come to import."""
    found = [script]
    for name in found:
        source = _source(name)
        for relative in _AT_ONCE.findall(source) + (_ON_DEMAND.findall(source) if on_demand else []):
            if (imported := posixpath.normpath(f"{name}/../{relative}")) not in found:
                found.append(imported)
    return tuple(found)


@cache
def board_files() -> tuple[str, ...]:
    """What the board loads at once, and the pages around it do not."""
    scripts = [name for name in modules_of("js/board/main.js") if name not in modules_of("js/pages/main.js")]
    return (*(f"css/{name}.css" for name in BOARD_STYLES), *scripts)


@cache
def catalogue_of(language: Language, script: str) -> dict[str, Any]:
    return catalogue_for(language, map(_source, modules_of(script, on_demand=True)))


def _source(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")
