"""A record is a whole game as JSON: its mode, its layout and its actions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from spider_daily.rules import reasons
from spider_daily.rules.actions import Action, parse_action
from spider_daily.rules.errors import Malformed, in_field, located, quoted
from spider_daily.rules.history import MAX_ACTIONS
from spider_daily.rules.layouts import Layout, parse_layout
from spider_daily.rules.modes import SUIT_COUNTS, VARIANTS, Mode
from spider_daily.rules.record_files import find_json
from spider_daily.rules.solvitaire import from_solvitaire

_FIELDS = ("variant", "suits", "rules", "layout", "actions")
_TRUTHS = {"true": True, "false": False}


@dataclass(frozen=True, slots=True)
class Record:
    mode: Mode
    layout: Layout
    actions: tuple[Action, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "variant": self.mode.variant.id,
            "suits": self.mode.suits,
            "rules": self.mode.options,
            "layout": {"columns": self.layout.columns, "stock": self.layout.stock},
            "actions": [str(action) for action in self.actions],
        }


def parse_record(
    mode: Mode, columns: Sequence[Sequence[str]], stock: Sequence[str], actions: Sequence[str]
) -> Record:
    """Read the cards and actions. Whether the actions are legal is for `history.replay` to say."""
    with located(reasons.INVALID_FIELD, field="layout"):
        layout = parse_layout(columns, stock, mode.suits)
    return Record(mode, layout, parse_actions(actions))


def read_record(content: bytes | str | Mapping[str, Any]) -> Record:
    """Read a record or a Solvitaire deal: a file's content, or its JSON once parsed."""
    fields = _as_meant(from_solvitaire(content if isinstance(content, Mapping) else find_json(content)))
    if not isinstance(layout := fields.get("layout"), dict):
        raise Malformed(in_field("layout", reasons.NO_LAYOUT()))
    if unknown := [name for name in fields if name not in _FIELDS]:
        raise Malformed(reasons.UNKNOWN_RECORD_FIELD(given=quoted(unknown[0]), fields=_FIELDS))
    mode = read_mode(fields.get("variant", "spider"), fields.get("suits", 4), fields.get("rules"))
    if layout.keys() != {"columns", "stock"} or not isinstance(layout["columns"], list):
        raise Malformed(in_field("layout", reasons.NOT_A_LAYOUT()))
    return parse_record(
        mode,
        [_texts("layout.columns", column) for column in layout["columns"]],
        _texts("layout.stock", layout["stock"]),
        _texts("actions", [] if fields.get("actions") is None else fields["actions"]),
    )


def parse_actions(actions: Sequence[str]) -> tuple[Action, ...]:
    if len(actions) > MAX_ACTIONS:
        raise Malformed(in_field("actions", reasons.TOO_MANY_ACTIONS(most=MAX_ACTIONS)))
    parsed = []
    with located(reasons.INVALID_FIELD, field="actions"):
        for number, text in enumerate(actions, 1):
            try:
                parsed.append(parse_action(text))
            except Malformed as error:
                raise Malformed(reasons.AT_ACTION(number=number, cause=error.message)) from None
    return tuple(parsed)


def read_mode(variant: object, suits: object, rules: object) -> Mode:
    if not isinstance(variant, str) or variant not in VARIANTS:
        raise Malformed(in_field("variant", reasons.NOT_A_CHOICE(choices=list(VARIANTS))))
    if isinstance(suits, bool) or suits not in SUIT_COUNTS:
        raise Malformed(in_field("suits", reasons.NOT_A_SUIT_COUNT()))
    mode, options = (
        Mode(VARIANTS[variant], SUIT_COUNTS[SUIT_COUNTS.index(suits)]),
        {} if rules is None else rules,
    )
    if not isinstance(options, dict) or not all(
        name in mode.options and isinstance(value, bool) for name, value in options.items()
    ):
        raise Malformed(in_field("rules", reasons.NOT_RULES(options=list(mode.options))))
    return replace(mode, **options)


def _as_meant(typed: Mapping[str, Any]) -> dict[str, Any]:
    """Names in any case, and numbers and truth values in quotes, as people type them."""
    fields = _with_plain_names(typed)
    if isinstance(variant := fields.get("variant"), str):
        fields["variant"] = _plain(variant)
    if isinstance(suits := fields.get("suits"), str):
        fields["suits"] = {str(count): count for count in SUIT_COUNTS}.get(suits.strip(), suits)
    if isinstance(layout := fields.get("layout"), dict):
        fields["layout"] = _with_plain_names(layout)
    if isinstance(rules := fields.get("rules"), dict):
        fields["rules"] = {
            name: _TRUTHS.get(_plain(value), value) if isinstance(value, str) else value
            for name, value in _with_plain_names(rules).items()
        }
    return fields


def _with_plain_names(typed: Mapping[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in typed.items():
        if _plain(name) in fields:
            raise Malformed(reasons.FIELD_TWICE(given=quoted(name)))
        fields[_plain(name)] = value
    return fields


def _plain(name: object) -> str:
    return "_".join(str(name).lower().replace("-", " ").split())


def _texts(field: str, value: object) -> list[str]:
    """A list, or one text with its items between spaces or commas."""
    if isinstance(value, str):
        return value.replace(",", " ").split()
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise Malformed(in_field(field, reasons.NOT_TEXTS()))
    return value
