"""Collects all that players read into `catalogue/messages.pot`, and brings each language's file up to it.

Run by `make messages`, in a checkout.
"""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

import jinja2
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from jinja2.ext import extract_from_ast

from app.core.i18n.in_scripts import Entry, entries_in
from app.core.i18n.languages import CATALOGUE

TEMPLATE = CATALOGUE / "messages.pot"
_ROOT = Path(__file__).parents[3]
_HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=utf-8\\n"\n\n'


def _in_python(source: str) -> Iterator[Entry]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "Phrase":
            yield Entry(*map(ast.literal_eval, node.args[1:]))


def _in_template(source: str) -> Iterator[Entry]:
    calls = extract_from_ast(jinja2.Environment().parse(source), ("_", "ngettext", "pgettext"))
    for line, function, found in calls:
        texts = found if isinstance(found, tuple) else (found,)
        first, second, *_ = (*texts, None)
        if not first or (function != "_" and not second):
            raise ValueError(f"line {line}: {function} must be given its text as it stands")
        if function == "pgettext":
            yield Entry(str(second), context=first)
        else:
            yield Entry(first, second if function == "ngettext" else None)


def extract() -> str:
    """With no dates or line numbers, so that the file changes only when a message does."""
    catalog = Catalog(charset="utf-8")
    for pattern, read in (
        ("spider_daily/**/*.py", _in_python),
        ("spider_engine/**/*.py", _in_python),
        ("app/**/*.py", _in_python),
        ("templates/**/*.html", _in_template),
        ("static/js/**/*.js", entries_in),
    ):
        for file in sorted(_ROOT.glob(pattern)):
            for text, plural, context in read(file.read_text(encoding="utf-8")):
                place = (file.relative_to(_ROOT).as_posix(), 0)
                catalog.add((text, plural) if plural else text, locations=[place], context=context)
    written = io.BytesIO()
    write_po(written, catalog, width=0, omit_header=True, include_lineno=False, sort_output=True)
    return _HEADER + written.getvalue().decode()


def updated(file: Path) -> str:
    """A new message is added empty. One that is gone is kept behind `#~`, for its words to be used and then deleted."""
    with TEMPLATE.open("rb") as template, file.open("rb") as lines:
        catalog = read_po(lines, locale=file.stem, abort_invalid=True)
        catalog.update(read_po(template), no_fuzzy_matching=True)
    written = io.BytesIO()
    write_po(written, catalog, width=0, omit_header=True, no_location=True, sort_output=True)
    header = f'{_HEADER.rstrip()}\n"Language: {file.stem}\\n"\n"Plural-Forms: {catalog.plural_forms}\\n"\n\n'
    return header + written.getvalue().decode()


if __name__ == "__main__":
    TEMPLATE.write_text(extract(), encoding="utf-8")
    for each in CATALOGUE.glob("*.po"):
        each.write_text(updated(each), encoding="utf-8")
