"""Finding a record's JSON in a file as people save and paste it."""

import json
import re
from collections import Counter
from typing import IO, Any

from spider_daily.rules import reasons
from spider_daily.rules.errors import Malformed, quoted

MAX_RECORD_BYTES = 512 * 1024

_QUOTE = "[\"'“”„]"
_FIELD = rf"{_QUOTE}(variant|suits|rules|layout|actions|tableau piles|stock){_QUOTE}\s*:"
_ANY_FIELD = re.compile(_FIELD, re.IGNORECASE)
_OPENING = re.compile(rf"\{{\s*{_FIELD}", re.IGNORECASE)


def read_within_limit(file: IO[bytes]) -> bytes:
    """One byte more than a record may have, so that `find_json` refuses a larger file without reading it all."""
    return file.read(MAX_RECORD_BYTES + 1)


def find_json(content: bytes | str) -> dict[str, Any]:
    """The one record in `content`. A Markdown fence or a comment around it is passed over."""
    text = _decoded(content)
    if "{" not in text:
        raise Malformed(reasons.NO_RECORD())
    # A comment may hold braces of its own.
    opening = re.match(r'\s*\{\s*"', text) or _OPENING.search(text)
    start = text.index("{", opening.start() if opening else 0)
    found, end = _parsed(text, start)
    if another := _OPENING.search(text, end):
        raise Malformed(reasons.SEVERAL_RECORDS(line=_line_at(text, another.start())))
    # Without this check, a stray closing brace would silently drop the fields after it.
    if stray := _ANY_FIELD.search(text, 0, start) or _ANY_FIELD.search(text, end):
        raise Malformed(reasons.FIELD_OUTSIDE(given=quoted(stray[1]), line=_line_at(text, stray.start())))
    return found


def _decoded(content: bytes | str) -> str:
    if len(content) > MAX_RECORD_BYTES:
        raise Malformed(reasons.FILE_TOO_LARGE(kilobytes=MAX_RECORD_BYTES // 1024))
    try:
        text = content if isinstance(content, str) else content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise Malformed(reasons.FILE_ENCODING()) from None
    if not text.strip():
        raise Malformed(reasons.FILE_EMPTY())
    # Mail and chat programs indent with no-break spaces, which JSON does not allow.
    return text.replace("\u00a0", " ")


def _parsed(text: str, start: int) -> tuple[dict[str, Any], int]:
    try:
        return json.JSONDecoder(object_pairs_hook=_each_field_once).raw_decode(text, start)
    except json.JSONDecodeError as error:
        rest = text[error.pos :].strip()
        if not rest or rest.startswith("```") or error.msg.startswith("Unterminated string"):
            raise Malformed(reasons.FILE_CUT_OFF()) from None
        phrase = reasons.FILE_CURLY_QUOTES if rest[0] in "“”„" else reasons.FILE_NOT_JSON
        raise Malformed(phrase(line=error.lineno, character=error.colno)) from None
    except Malformed:
        raise
    except (RecursionError, ValueError):
        raise Malformed(reasons.FILE_TOO_DEEP()) from None


def _each_field_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((name, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise Malformed(reasons.FIELD_TWICE(given=quoted(name)))
    return fields


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
