"""The engine's main program. It reads pickled requests from standard input and replies on standard output."""

import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import BinaryIO

from spider_engine.process.protocol import LANES, Cancel, Component, Lane, Loaded, Reply, Request

_NICENESS = 10


class _Output:
    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe = pipe
        self._lock = threading.Lock()

    def send(self, message: Reply | Loaded) -> None:
        with self._lock:
            self._pipe.write(pickle.dumps(message))
            self._pipe.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A hint takes the GIL many times, and must not wait long for a lane that runs plain Python.
    sys.setswitchinterval(0.0005)
    output = _Output(os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    # Whatever a library prints must stay out of the replies.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    inboxes: dict[Lane, SimpleQueue[Request]] = {lane: SimpleQueue() for lane in LANES}
    cancelled = {lane: threading.Event() for lane in LANES}
    listener = _start(lambda: _listen(inboxes, cancelled))

    # Importing compiles the kernels. It runs at full priority, or a busy server would wait minutes for it.
    from spider_engine.process.solver_functions import SolverFunctions

    niceness = os.nice(0) + _NICENESS if hasattr(os, "nice") else None
    components: dict[Lane, dict[Component, object]] = {
        lane: {"solver": SolverFunctions(lane, cancelled[lane])} for lane in LANES
    }
    for lane in LANES:
        _start(partial(_serve, components[lane], inboxes[lane], output, niceness))
    output.send(Loaded("solver"))

    # The expert loads second, so that a new server's dailies do not wait for it.
    from spider_engine.process.expert_functions import ExpertFunctions

    for lane in LANES:
        components[lane]["expert"] = ExpertFunctions()
    output.send(Loaded("expert"))
    listener.join()


def _serve(
    components: dict[Component, object], inbox: SimpleQueue[Request], output: _Output, niceness: int | None
) -> None:
    if niceness is not None:
        # On Linux each thread has a priority of its own.
        os.setpriority(os.PRIO_PROCESS, 0, niceness)
    while True:
        component, lane, function, arguments = inbox.get()
        try:
            answer = getattr(components[component], function)(*arguments)
        except Exception as error:
            answer = error
        output.send(Reply(lane, answer))


def _listen(inboxes: dict[Lane, SimpleQueue[Request]], cancelled: dict[Lane, threading.Event]) -> None:
    while True:
        message = pickle.load(sys.stdin.buffer)
        if isinstance(message, Cancel):
            cancelled[message.lane].set()
        else:
            cancelled[message.lane].clear()
            inboxes[message.lane].put(message)


def _start(loop: Callable[[], None]) -> threading.Thread:
    """Run `loop` in a thread whose end ends the process, even in mid-search. Standard input ends with the parent."""

    def run() -> None:
        try:
            with suppress(EOFError):
                loop()
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread


if __name__ == "__main__":
    main()
