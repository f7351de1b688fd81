"""What a strategy did wrong, in words for its author."""

import multiprocessing
import traceback
from bdb import BdbQuit
from pathlib import Path

from spider_daily.game import Strategy, View
from spider_daily.rules.errors import Malformed, Refusal
from spider_daily.strategy_checks import Answer, Looping

_OURS = str(Path(__file__).parents[1])


class Raised(Exception):
    """Whatever a strategy raised, so that it is not taken for the game's or the server's refusal."""

    def __init__(self, error: BaseException) -> None:
        super().__init__(traceback.format_exception_only(error)[-1].strip().partition("\n")[0][:200])
        self.traceback = users_traceback(error)


class Idle(Exception):
    """The strategy gave up before its first action, which usually means a missing `return`."""


Fault = Raised | Idle | Looping | Refusal | Malformed
FAULTS = (Raised, Idle, Looping, Refusal, Malformed)
_KINDS = {Raised: "raised", Idle: "idle", Looping: "looped"}


def guarded(strategy: Strategy) -> Strategy:
    def ask(view: View) -> Answer:
        try:
            answer = strategy(view)
        except BdbQuit as error:
            # In a worker, the debugger finds no terminal and quits. Anywhere else, its user has quit it.
            if not multiprocessing.parent_process():
                raise KeyboardInterrupt from None
            error.args = ("breakpoint() needs `evaluate --debug`",)
            raise Raised(error) from None
        except (Exception, SystemExit) as error:
            raise Raised(error) from None
        if answer is None and not view.moves:
            raise Idle("it returned None before its first action; is a `return` missing?")
        return answer

    return ask


def describe(fault: Fault) -> str:
    return f"{_KINDS.get(type(fault), 'illegal')}: {fault}"


def users_traceback(error: BaseException) -> str:
    """The traceback, without the frames that led to the user's code."""
    frames = error.__traceback__
    while frames and (
        (file := frames.tb_frame.f_code.co_filename).startswith((_OURS, "<frozen"))
        or Path(file).parent.name == "importlib"
    ):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
