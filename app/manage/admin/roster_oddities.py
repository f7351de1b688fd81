"""Finding the rows of a list that may be no person, such as a total or a second row of headings.

No word is looked for, so it works in any language: each way in which a row differs from the rest is one sign.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile
from math import isclose

from app.manage.admin.roster_columns import Table, is_capitalised_name, is_name_like, kind_of, usual_kind

# Totals and headings are mostly at the top or the bottom, so less is needed there.
_SIGNS_AT_AN_END, _SIGNS_ELSEWHERE = 2, 3
_NAME_TRAITS: tuple[Callable[[str], bool], ...] = (
    is_name_like,
    is_capitalised_name,
    lambda name: " " in name,
    lambda name: "," in name,
)


def odd_lines(rows: dict[int, list[str]], names: dict[int, str], *, has_headings: bool) -> set[int]:
    """`rows` are those below the titles and the headings. All three are by line number."""
    numbers = [number for number in rows if names[number]]
    table = [rows[number] for number in numbers]
    if len(table) < 2:
        return set()
    signs = _count_signs(table, [names[number] for number in numbers])
    if len(table) > 2 and numbers[-1] - numbers[-2] > 1 and numbers[-2] - numbers[-3] == 1:
        signs[-1] += 1  # An empty line sets it apart.
    if not has_headings and (signs[0] or _may_be_headings(table)):
        signs[0] = _SIGNS_AT_AN_END
    by_line = dict(zip(numbers, signs, strict=True))
    odd = {number for number in numbers if by_line[number] >= _SIGNS_ELSEWHERE}
    for from_an_end in (numbers, numbers[::-1]):
        odd.update(takewhile(lambda number: by_line[number] >= _SIGNS_AT_AN_END, from_an_end))
    return odd


def _count_signs(table: Table, names: list[str]) -> list[int]:
    columns = list(zip(*table, strict=True))
    by_column = zip(*map(_gaps, columns), strict=True)
    of_cells = zip(*map(_unusual_kinds, columns), strict=True)
    of_names = zip(*(_exceptions([trait(name) for name in names]) for trait in _NAME_TRAITS), strict=True)
    figures = [_figures(cells) for cells in columns]
    sums = {place for each in figures for place in _sums(each)}
    highest = {place for each in figures for place in _highest(each)}
    signs = []
    for place, (row, gaps, kinds, traits) in enumerate(
        zip(table, by_column, of_cells, of_names, strict=True)
    ):
        last_filled = max(column for column, cell in enumerate(row) if cell)
        # A total leaves the cells between its label and its figures empty. A latecomer's row just ends early.
        inner_gaps, ends_early = sum(gaps[:last_filled]), any(gaps[last_filled:])
        of_figures = 2 if place in sums else bool(inner_gaps and place in highest)
        signs.append(min(inner_gaps, 2) + ends_early + any(kinds) + sum(traits) + of_figures)
    return signs


def _exceptions(facts: Sequence[bool]) -> list[bool]:
    """For each row, whether it lacks what nearly all the others have."""
    have = sum(facts)
    others_lacking = len(facts) - have - 1
    is_usual = have >= 2 and have > others_lacking and others_lacking <= max(1, have / 10)
    return [is_usual and not fact for fact in facts]


def _gaps(cells: Sequence[str]) -> list[bool]:
    return _exceptions([bool(cell) for cell in cells])


def _unusual_kinds(cells: Sequence[str]) -> list[bool]:
    """Only in a column of numbers, codes or addresses: names have traits of their own."""
    usual = usual_kind(cells)
    return _exceptions([usual == "text" or kind_of(cell) in (usual, "empty") for cell in cells])


def _figures(cells: Sequence[str]) -> dict[int, float]:
    """By row. A column that only numbers the rows has none, since 1 and 2 make 3."""
    plain = {place: cell.replace(" ", "").replace(",", ".") for place, cell in enumerate(cells)}
    found = {place: float(text) for place, text in plain.items() if text.replace(".", "", 1).isdecimal()}
    return {} if all(after - before == 1 for before, after in pairwise(found.values())) else found


def _sums(figures: dict[int, float]) -> list[int]:
    """The last row, if its figure is the sum of several above it."""
    if sum(map(bool, figures.values())) < 3:
        return []
    *above, last = figures
    return [last] if isclose(sum(figures[place] for place in above), figures[last]) else []


def _highest(figures: dict[int, float]) -> list[int]:
    most = max(figures.values(), default=0)
    return [place for place, figure in figures.items() if figure == most]


def _may_be_headings(table: Table) -> bool:
    """Whether the first of several columns' rows has no value that shows it to be a person's."""
    first, *others = table
    columns = [(cell, cells) for cell, cells in zip(first, zip(*others, strict=True), strict=True) if cell]
    is_value = (cell in cells or kind_of(cell) == usual_kind(cells) != "text" for cell, cells in columns)
    return len(columns) > 1 and not any(is_value)
