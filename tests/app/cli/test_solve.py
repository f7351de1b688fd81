import json
import re

import pytest
from click.testing import CliRunner

from app.cli.solve import solve
from spider_daily.messages import label
from spider_daily.rules.actions import Command, Move, parse_action
from spider_daily.rules.modes import MODES
from spider_daily.rules.records import Record
from tests.spider_engine.solver.puzzles import FIVE_DEALS, HARD_SEED, dealt, wins


def run(*arguments, charset="utf-8", **options):
    return CliRunner(charset).invoke(solve, arguments, catch_exceptions=False, **options)


def json_lines(*arguments, **options):
    result = run("--json", *arguments, **options)
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.splitlines()]


def solution_in(line):
    return tuple(map(parse_action, line["solution"]))


def record_text(seed, actions, slug="spider-4"):
    return json.dumps(Record(MODES[slug], dealt(seed, slug).layout, actions).to_json())


def test_json_is_one_line_for_each_seed():
    lines = json_lines("--variant", "black_widow", "--suits", "2", "--seed", " one ", "--seed", "pysol:7")
    assert [line["seed"] for line in lines] == ["one", "pysol:7"]
    for line in lines:
        assert list(line) == ["seed", "verdict", "solution", "seconds"]
        assert line["verdict"] == "winnable"
        assert wins(dealt(line["seed"], "black-widow-2"), solution_in(line))


def test_out_of_time_is_unknown():
    [line] = json_lines("--seed", HARD_SEED, "--seconds", "0.05")
    assert (line["verdict"], line["solution"]) == ("unknown", None)
    assert "unknown" in run("--seed", HARD_SEED, "--seconds", "0.05").stdout


def test_readable_moves_name_the_cards_and_count_columns_from_one():
    solution = solution_in(json_lines("--seed", "spider")[0])
    heading, *lines = run("--seed", "spider").stdout.splitlines()
    assert heading.startswith(f"Seed spider (Spider, 4 suits): winnable in {len(solution)} actions")
    for line, play in zip(lines, solution, strict=True):
        columns = [str(play.source + 1), str(play.target + 1)] if isinstance(play, Move) else []
        assert re.findall(r"column (\d+)", line) == columns
    assert label(dealt("spider").position.columns[solution[0].source].cards[-1]) in lines[0]
    assert lines[-1].endswith("completing a run")


def test_suits_become_letters_where_symbols_cannot_be_printed():
    assert re.search(r"10S from column", run("--seed", "蜘蛛", "--suits", "1", charset="cp1252").stdout)


def test_a_record_file_is_solved_from_its_last_position(tmp_path):
    actions = (Command.DEAL, Command.UNDO, Command.REDO)
    path = tmp_path / "game.json"
    path.write_text(record_text("test", actions, "spider-2"), "utf-16")
    [line] = json_lines(str(path))
    assert line["seed"] is None
    assert wins(dealt("test", "spider-2"), actions + solution_in(line))


def test_lost_and_won_records_say_so():
    assert ": unwinnable" in run("-", input=record_text("test-2", FIVE_DEALS)).stdout
    won = record_text("test", solution_in(json_lines("--seed", "test")[0]))
    assert "already won" in run("-", input=won).stdout
    assert json_lines("-", input=won)[0]["solution"] == []


@pytest.mark.parametrize(
    ("arguments", "typed", "message"),
    [
        ((), None, "at least one --seed"),
        (("--seed", "fine", "--seed", " "), None, "--seed number 2"),
        (("--seed", "pysol:01"), None, "no leading zero"),
        (("--seed", "a", "--suits", "3"), None, "--suits"),
        (("--seed", "a", "--variant", "scorpion"), None, "black_widow"),
        (("--seed", "a", "--seconds", "0"), None, "3600"),
        (("--seed", "a", "--seconds", "inf"), None, "3600"),
        (("--seed", "a", "--seconds", "nan"), None, "3600"),
        (("no-such-file.json",), None, "No such file"),
        (("-", "--suits", "2"), "{}", "leave out"),
        (("-",), "", "empty"),
        (("-",), "{", "not JSON"),
        (("-",), record_text("test", (Command.UNDO,)), "Action 1 (undo)"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_one_clear_line(arguments, typed, message):
    result = run(*arguments, input=typed)
    assert (result.exit_code, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert message in line
