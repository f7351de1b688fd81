"""Where the templates, static files and migrations are: inside the wheel, or beside `app/` in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

TEMPLATES = _DATA / "templates"
STATIC = _DATA / "static"
MIGRATIONS = _DATA / "migrations"
