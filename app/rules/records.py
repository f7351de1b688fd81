"""A record is a whole game as JSON: its mode, its layout and its actions."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from app.rules.actions import Action, parse_action
from app.rules.errors import Malformed, quoted
from app.rules.history import MAX_ACTIONS
from app.rules.layouts import Layout, parse_layout
from app.rules.variants import SUIT_COUNTS, VARIANTS, Mode

MAX_RECORD_BYTES = 512 * 1024
_FIELDS = ("variant", "suits", "layout", "actions")


@dataclass(frozen=True, slots=True)
class Record:
    mode: Mode
    layout: Layout
    actions: tuple[Action, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "variant": self.mode.variant.id,
            "suits": self.mode.suits,
            "layout": {"columns": self.layout.columns, "stock": self.layout.stock},
            "actions": [str(action) for action in self.actions],
        }


def parse_record(
    mode: Mode, columns: Sequence[Sequence[str]], stock: Sequence[str], actions: Sequence[str]
) -> Record:
    """Read the cards and actions. Whether the actions are legal is for `history.replay` to say."""
    try:
        layout = parse_layout(columns, stock, mode.suits)
    except Malformed as error:
        raise Malformed(f"layout: {error}") from None
    if len(actions) > MAX_ACTIONS:
        raise Malformed(f"actions: a game has at most {MAX_ACTIONS:,}")
    parsed = []
    for number, text in enumerate(actions, 1):
        try:
            parsed.append(parse_action(text))
        except Malformed as error:
            raise Malformed(f"actions: at number {number}, {error}") from None
    return Record(mode, layout, tuple(parsed))


def read_record(content: bytes) -> Record:
    """Read a record file as editors save it: UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    fields = _decode(content)
    if not isinstance(fields, dict) or not isinstance(layout := fields.get("layout"), dict):
        raise Malformed("layout: the file has none, so it is not a game record")
    if unknown := [name for name in fields if name not in _FIELDS]:
        raise Malformed(f"a record has no field {quoted(unknown[0])}, only {', '.join(_FIELDS)}")
    variant, suits = fields.get("variant", "spider"), fields.get("suits", 4)
    if not isinstance(variant, str) or variant not in VARIANTS:
        raise Malformed(f"variant: must be {' or '.join(VARIANTS)}")
    if isinstance(suits, bool) or suits not in SUIT_COUNTS:
        raise Malformed("suits: must be the number 1, 2 or 4")
    if layout.keys() != {"columns", "stock"} or not isinstance(layout["columns"], list):
        raise Malformed("layout: must hold a list of columns and a stock, and nothing else")
    return parse_record(
        Mode(VARIANTS[variant], SUIT_COUNTS[SUIT_COUNTS.index(suits)]),
        [_texts("layout.columns", column) for column in layout["columns"]],
        _texts("layout.stock", layout["stock"]),
        _texts("actions", [] if fields.get("actions") is None else fields["actions"]),
    )


def _decode(content: bytes) -> object:
    if len(content) > MAX_RECORD_BYTES:
        raise Malformed(f"a record file has at most {MAX_RECORD_BYTES // 1024} KB")
    if not content.strip():
        raise Malformed("the file is empty")
    try:
        return json.loads(content)
    except UnicodeDecodeError:
        raise Malformed("the file is not UTF-8 or UTF-16 text: save the record as UTF-8") from None
    except json.JSONDecodeError as error:
        curly = error.doc[error.pos : error.pos + 1] in ("“", "”", "„")
        cause = "curly quotes must be straight ones" if curly else error.msg
        raise Malformed(
            f"the file is not JSON at line {error.lineno}, column {error.colno}: {cause}"
        ) from None
    except (RecursionError, ValueError):
        raise Malformed("the file is not a game record: it nests too deeply or holds a huge number") from None


def _texts(field: str, value: object) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise Malformed(f"{field}: must be a list of texts in quotes")
    return value
