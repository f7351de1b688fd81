"""The solver's process. It reads pickled jobs from standard input and answers each on standard output."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

_NICENESS = 10

Job = tuple[str, tuple[Any, ...]]


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # Whatever a library prints must stay out of the answers.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    inbox: SimpleQueue[Job] = SimpleQueue()
    threading.Thread(target=_listen, args=(inbox,), daemon=True).start()

    # Importing compiles the kernels. It runs at full priority, or a busy server would wait minutes for it.
    from app.solver.attempts import Workbench
    from app.solver.jobs import analyse, prove_deal
    from app.solver.review import review

    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    bench = Workbench()
    jobs: dict[str, Callable[..., object]] = {"analyse": analyse, "prove_deal": prove_deal, "review": review}
    answer: object = "ready"
    while True:
        pickle.dump(answer, answers)
        answers.flush()
        name, arguments = inbox.get()
        try:
            answer = jobs[name](bench, *arguments)
        except Exception as error:
            answer = error


def _listen(inbox: SimpleQueue[Job]) -> None:
    """The input ends when the parent does, however that died; then stop at once, even in mid-search."""
    try:
        while True:
            inbox.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
