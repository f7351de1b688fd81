"""What a player is told, as data: a phrase's name and the values that fill its sentence.

A `Phrase` is declared once, at the top of a module, where the gettext catalogue collects it. Its name is
published and stored, so it must never change. The end of a value's name says how it is shown:

    card, cards        `TH` as 10♥
    column, columns    counted from 0, shown from 1
    choices            a list joined by "or"; other lists are joined by "and"
    faults             messages, joined by semicolons

The value `count` chooses between a phrase's singular and plural.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Value: TypeAlias = "str | int | Message | Sequence[Value]"
Conjunction = Literal["and", "or"]

PHRASES: dict[str, "Phrase"] = {}
_SUIT_SYMBOLS = dict(zip("SHDC", "♠♥♦♣", strict=True))


@dataclass(frozen=True, slots=True)
class Phrase:
    name: str
    text: str
    plural: str | None = None

    def __post_init__(self) -> None:
        if PHRASES.setdefault(self.name, self) != self:
            raise ValueError(f"two phrases are named {self.name}")

    def __call__(self, **values: Value) -> "Message":
        return Message(self, values)


@dataclass(frozen=True, slots=True)
class Message:
    phrase: Phrase
    values: Mapping[str, Value]

    def __str__(self) -> str:
        return ENGLISH.word(self)

    def to_json(self) -> dict[str, Any]:
        return {
            "reason": self.phrase.name,
            "values": {name: _plain(each) for name, each in self.values.items()},
        }

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Message":
        return cls(PHRASES[fields["reason"]], {name: _read(each) for name, each in fields["values"].items()})


class Wording:
    """Puts messages into English. A subclass that overrides the first four methods translates them."""

    first_column = 1

    def gettext(self, text: str) -> str:
        return text

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        return singular if count == 1 else plural

    def number(self, value: int) -> str:
        return f"{value:,}"

    def join(self, items: Sequence[str], conjunction: Conjunction = "and") -> str:
        return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)

    def word(self, message: Message) -> str:
        phrase, values = message.phrase, message.values
        if phrase.plural and isinstance(count := values["count"], int):
            sentence = self.ngettext(phrase.text, phrase.plural, count)
        else:
            sentence = self.gettext(phrase.text)
        return sentence % {name: self._shown(name, value) for name, value in values.items()}

    def _shown(self, name: str, value: Value) -> str:
        if isinstance(value, Message):
            return self.word(value)
        if isinstance(value, str):
            return label(value) if name.endswith("card") else value
        if isinstance(value, int):
            return self.number(value + self.first_column * name.endswith("column"))
        items = [self._shown(name.removesuffix("s"), item) for item in value]
        if name.endswith("faults"):
            return "; ".join(items)
        return self.join(items, "or" if name.endswith("choices") else "and")


class _ForProgrammers(Wording):
    first_column = 0


ENGLISH = Wording()
FOR_PROGRAMMERS = _ForProgrammers()
"""English with columns counted as in actions."""


def label(card: str) -> str:
    """The card as a player reads it: `10♥`."""
    return card[0].replace("T", "10") + _SUIT_SYMBOLS[card[1]]


def _plain(value: Value) -> Any:
    if isinstance(value, Message):
        return value.to_json()
    return value if isinstance(value, str | int) else [_plain(item) for item in value]


def _read(value: Any) -> Value:
    if isinstance(value, dict):
        return Message.from_json(value)
    return [_read(item) for item in value] if isinstance(value, list) else value
