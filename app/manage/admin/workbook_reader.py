"""A program that reads a workbook from standard input, and prints one sheet's cells as JSON.

It runs in a process of its own because calamine holds a sheet as a full rectangle: one stray cell in a far corner
asks for gigabytes, and running out of memory can abort the process. It imports nothing of the server,
so it starts quickly.
"""

import io
import json
import sys
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

_MOST_MEMORY = 512 * 1024 * 1024


def read(data: bytes, wanted: int | None, most_rows: int, most_columns: int) -> dict[str, object]:
    """`wanted` counts the visible sheets from 0. Without it, the first that has any cells is read."""
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [
        each.name
        for each in workbook.sheets_metadata
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
    ]
    for place, name in enumerate(names):
        if wanted not in (None, place):
            continue
        try:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        except CalamineError:
            return {"fault": "sheet"}
        if rows := _rows(sheet, most_rows, most_columns):
            return {"sheets": names, "sheet": place, "rows": rows}
    return {"sheets": names, "sheet": wanted or 0, "rows": []}


def _rows(sheet: CalamineSheet, most_rows: int, most_columns: int) -> list[tuple[int, list[str]]]:
    """Those that are not empty, each with the number that the spreadsheet shows beside it."""
    rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
    as_text = ((number, [_text(cell) for cell in row[:most_columns]]) for number, row in rows)
    return list(islice(((number, row) for number, row in as_text if "".join(row).strip()), most_rows))


def _text(cell: object) -> str:
    """A workbook stores the id 4101 as 4101.0."""
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        answer = read(sys.stdin.buffer.read(), *json.loads(sys.argv[1]))
    except PasswordError:
        answer = {"fault": "password"}
    except CalamineError:
        answer = {"fault": "file"}
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
