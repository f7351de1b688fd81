"""The cells of a list of people, from a workbook, a text file or the clipboard."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, get_args

import chardet
import regex

from app.core import reasons
from app.core.errors import InvalidRequest
from app.manage.admin.schemas import MAX_ROSTER, Encoding

MAX_UNPACKED_MEGABYTES = 20
_CONTROL = regex.compile(r"[\x00-\x08\x0e-\x19]")
_SEPARATOR_LINE = regex.compile(r'"?sep=(.)"?\r?\n', regex.IGNORECASE)
# With room for titles, headings and totals.
_MOST_ROWS = MAX_ROSTER + 30
_MOST_COLUMNS = 100
_LONGEST_CELL = 200
_ZIP = b"PK\x03\x04"
# An .xls file, or an .xlsx file that has a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_WORKBOOK_READER = Path(__file__).with_name("workbook_reader.py")
_READER_SECONDS = 20
_READER_FAULTS = {
    "password": reasons.WORKBOOK_LOCKED,
    "file": reasons.ROSTER_NOT_TEXT,
    "sheet": reasons.WORKBOOK_TOO_WIDE,
}


class Cells(NamedTuple):
    rows: dict[int, list[str]]
    """By line number, without the empty ones."""
    encoding: str | None = None
    """A text file's."""
    sheets: tuple[str, ...] = ()
    """A workbook's, of which `sheet` was read."""
    sheet: int | None = None


def read_file(data: bytes, encoding: str | None = None, sheet: int | None = None) -> Cells:
    if data.startswith((_ZIP, _COMPOUND_FILE)):
        return _read_workbook(data, sheet)
    encoding = (
        encoding or chardet.detect(data, include_encodings=get_args(Encoding), compat_names=False)["encoding"]
    )
    if not encoding:
        raise InvalidRequest(reasons.ROSTER_NOT_TEXT())
    return Cells(_tidied(_rows(_decoded(data, encoding))), encoding)


def read_pasted(data: bytes) -> Cells:
    """Every spreadsheet puts tabs between the cells that it copies."""
    return Cells(_tidied(_split(_decoded(data, "utf-8"), "\t")))


def _read_workbook(data: bytes, sheet: int | None) -> Cells:
    if data.startswith(_ZIP):
        _check_unpacked_size(data)
    command = [
        sys.executable,
        "-P",
        str(_WORKBOOK_READER),
        json.dumps([sheet, _MOST_ROWS + 1, _MOST_COLUMNS]),
    ]
    try:
        reader = subprocess.run(command, input=data, capture_output=True, timeout=_READER_SECONDS, check=True)
    except subprocess.SubprocessError:
        raise InvalidRequest(reasons.WORKBOOK_TOO_WIDE()) from None
    answer = json.loads(reader.stdout)
    if fault := answer.get("fault"):
        raise InvalidRequest(_READER_FAULTS[fault]())
    sheets = tuple(name[:_LONGEST_CELL] for name in answer["sheets"])
    try:
        return Cells(_tidied(answer["rows"]), None, sheets, answer["sheet"])
    except InvalidRequest:
        if len(sheets) == 1 or sheet is not None:
            raise
    # The list may be on another sheet than this long one.
    return Cells({}, None, sheets)


def _check_unpacked_size(data: bytes) -> None:
    """An archive that understates its size runs into the reader's own limit on memory."""
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InvalidRequest(reasons.ROSTER_NOT_TEXT()) from None
    if sum(part.file_size for part in parts) > MAX_UNPACKED_MEGABYTES * 1024 * 1024:
        raise InvalidRequest(reasons.WORKBOOK_TOO_LARGE(megabytes=MAX_UNPACKED_MEGABYTES))


def _decoded(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise InvalidRequest(reasons.ROSTER_ENCODING(encoding=encoding)) from None
    if _CONTROL.search(text):
        raise InvalidRequest(reasons.ROSTER_NOT_TEXT())
    return text


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """The separator is the one that splits the most lines."""
    if declared := _SEPARATOR_LINE.match(text):
        return _split("\n" + text[declared.end() :], declared[1])
    lines = [line for line in regex.sub(r'"[^"]*"', "x", text).splitlines() if line.strip()][:MAX_ROSTER]
    separator = max("\t;,|", key=lambda each: sum(each in line for line in lines))
    # In a single column, a comma belongs to a name such as "Lee, Ann".
    is_table = 2 * sum(separator in line for line in lines) > len(lines)
    return _split(text, separator if is_table else "\t")


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of its first line."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != " ")
    number = 1
    try:
        for row in reader:
            if reader.line_num > number and "".join(row).count("\n") and text.count('"') % 2:
                raise InvalidRequest(reasons.ROSTER_OPEN_QUOTE(line=number))
            yield number, row
            number = reader.line_num + 1
    except csv.Error:
        raise InvalidRequest(reasons.ROSTER_NOT_TEXT()) from None


def _tidied(numbered: Iterable[tuple[int, list[str]]]) -> dict[int, list[str]]:
    """With single spaces, and all equally wide."""
    rows = {}
    for number, row in numbered:
        if any(cells := [" ".join(cell.split())[:_LONGEST_CELL] for cell in row[:_MOST_COLUMNS]]):
            rows[number] = cells
        if len(rows) > _MOST_ROWS:
            raise InvalidRequest(reasons.ROSTER_TOO_LONG(most=MAX_ROSTER))
    width = max(map(len, rows.values()), default=0)
    return {number: row + [""] * (width - len(row)) for number, row in rows.items()}
