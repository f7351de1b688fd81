import gzip

import pytest
from click.testing import CliRunner

from app.cli import main
from spider_daily.puzzles.collection import read_puzzles
from spider_daily.puzzles.puzzle import after_move
from spider_daily.rules.modes import DAILY_MODES
from spider_daily.strategies import beginner
from spider_engine.puzzles.search import Searcher
from tests.support.puzzles import fewest_moves

pytestmark = pytest.mark.slow


def mine(file, each):
    return CliRunner().invoke(main, ["mine-puzzles", str(file), "--each", str(each)], catch_exceptions=False)


def test_the_command_adds_proved_puzzles_whose_obvious_move_fails(tmp_path):
    file = tmp_path / "puzzles.csv.gz"
    assert "has 8 puzzles" in mine(file, 2).output
    first = read_puzzles(file)
    mine(file, 4)
    puzzles = read_puzzles(file)
    assert puzzles[:8] == first
    assert [sum(each.mode == mode for each in puzzles) for mode in DAILY_MODES] == [4] * 4
    assert len({each.id for each in puzzles}) == 16
    short = [each for each in puzzles if 2 < each.moves < 5]
    assert short
    for each in short:
        assert fewest_moves(each) == each.moves
        if (obvious := beginner.hint(each.mode, each.table)) not in (None, "deal"):
            after = after_move(each.mode, each.table, obvious)
            assert Searcher(each.mode, each.table, each.goal).shortest(after, each.moves - 1) is None


@pytest.mark.parametrize(
    "content",
    [
        b"notes",
        gzip.compress(b"")[:10] + b"\xff" * 8,
        gzip.compress(b"spider-1,,run,,,0"),
        gzip.compress(b"x" * 200_000),
    ],
    ids=["text", "damaged", "no table", "one long line"],
)
def test_another_kind_of_file_is_refused_and_left_alone(tmp_path, content):
    (file := tmp_path / "notes.txt").write_bytes(content)
    assert "Cannot use" in mine(file, 1).output
    assert file.read_bytes() == content
