import os
import pty
import subprocess
import sys
import termios

import pytest
from click.testing import CliRunner

from spider_daily import Game
from spider_daily.cli.main import main
from tests.support.servers import eventually


@pytest.fixture
def record(tmp_path):
    file = tmp_path / "game.json"
    file.write_text(Game(seed="spider").play("0>3:1").play("deal").play("undo").to_record())
    return str(file)


def test_into_a_pipe_it_prints_each_table_with_its_move(record):
    game = Game(seed="spider")
    said = CliRunner().invoke(main, ["watch", record]).stdout
    assert said.startswith(f"Move 1 of 3: 0>3:1, 8C onto {game.columns[3].cards[-1]}\n{game}\n\n")
    assert said.endswith(f"The end: the record stops here\n{game.play('0>3:1').play('deal').undo()}\n")


def test_on_a_terminal_the_keys_step_both_ways(record):
    ours, theirs = pty.openpty()
    script = "from spider_daily.cli.main import main; main()"
    arguments = [sys.executable, "-c", script, "watch", record, "--move", "2"]
    with (
        subprocess.Popen(arguments, stdin=theirs, stdout=theirs) as process,
        os.fdopen(ours, "r+b", 0) as terminal,
    ):
        os.close(theirs)
        try:
            for caption, key in [
                ("Move 2", "\x1b[C"),
                ("Move 3", "s"),
                ("Move 1", "\x1b[B"),
                ("The end", "q"),
            ]:
                shown = b""
                while b"stock rows" not in shown:
                    shown += terminal.read(4096)
                assert caption in shown.decode()
                # A key that comes before the command listens is thrown away.
                eventually(lambda: not termios.tcgetattr(ours)[3] & termios.ICANON)
                terminal.write(key.encode())
            assert process.wait(60) == 0
        finally:
            process.kill()


def test_a_strategys_game_ends_with_its_fault(command):
    run = command(
        "choose = lambda view: 1 / 0 if view.moves else 'deal'", "watch", "app:choose", "--seed", "7"
    )
    assert f"The end: raised: ZeroDivisionError: division by zero\n{Game(seed=7).play('deal')}" in run.stdout


@pytest.mark.parametrize(
    ("options", "said"), [(["--suits", "1"], "leave out --suits"), (["--move", "5"], "only 3 moves")]
)
def test_an_option_that_does_not_fit_the_record_is_refused(record, options, said):
    run = CliRunner().invoke(main, ["watch", record, *options])
    assert (run.exit_code, said in run.stderr) == (2, True)
