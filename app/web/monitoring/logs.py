"""Logging to standard error: a JSON object on each line, or aligned text on a terminal."""

import asyncio
import logging
import sys
from contextlib import suppress
from typing import Any

import orjson
import structlog
from structlog.typing import Processor


class _StandardError:
    """Drops a line that cannot be written: a full disk must not turn every request into a failure."""

    def msg(self, line: str) -> None:
        with suppress(OSError, ValueError):
            sys.stderr.write(line + "\n")

    debug = info = warning = error = exception = msg


class BufferedLines:
    """Buffers the request log for one iteration of the event loop. A write a line would slow moves by a tenth."""

    # Workers share one pipe, and only writes under PIPE_BUF (4,096 bytes) are never interleaved.
    _MOST_CHARACTERS = 4000

    def __init__(self) -> None:
        self._text = ""

    def info(self, line: str) -> None:
        if len(self._text) + len(line) > self._MOST_CHARACTERS:
            self._write()
        if not self._text:
            asyncio.get_running_loop().call_soon(self._write)
        self._text += line + "\n"

    def _write(self) -> None:
        if self._text:
            _StandardError().msg(self._text[:-1])
            self._text = ""


def configure_logging(level: str) -> None:
    stamps: list[Processor] = [structlog.processors.add_log_level, structlog.processors.TimeStamper("iso")]
    # Tracebacks are plain text: the richer formatters print local variables, seeds and tokens among them.
    rendering: list[Processor] = [
        structlog.processors.format_exc_info,
        structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer(_to_json),
    ]
    structlog.configure(
        processors=stamps + rendering,
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: _StandardError(),
        cache_logger_on_first_use=True,
    )
    libraries = logging.StreamHandler(sys.stderr)
    libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=stamps,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *rendering],
        )
    )
    logging.basicConfig(handlers=[libraries], level=logging.WARNING, force=True)


def _to_json(event: object, **options: Any) -> str:
    return orjson.dumps(event, **options).decode()
