"""Compiled kernels on disk. A file that is missing, damaged or cannot be written only costs a compilation.

Numba's own cache raises on a damaged file or a full disk, and runs damaged machine code unchecked. It also notices
a change only in a function's own file, not in the functions that it calls.
"""

import functools
import hashlib
import inspect
import os
import pickle
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite  # type: ignore[import-untyped]
import numba
import numpy as np
import platformdirs
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.serialize import dumps

UNUSED_DAYS = 30
_FOLDERS = "kernels-" + "[0-9a-f]" * 16
_CHECKSUM_BYTES = hashlib.sha256().digest_size


class CodeCache(NullCache):
    """One file for one function: a checksum, then the pickled code.

    The checksum also rejects a file that another process is still writing, so no lock is needed.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        folder = _folder_for(Path(inspect.getfile(function)).parent)
        self._file = folder / f"{function.__module__}.{function.__name__}.nbc"

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            content = self._file.read_bytes()
        except OSError:
            return None
        checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if checksum != hashlib.sha256(code).digest():
            return None
        target_context.refresh()
        return CompileResult._rebuild(target_context, *pickle.loads(code))  # type: ignore[no-untyped-call]

    def save_overload(self, sig: Any, cres: Any) -> None:
        # Dynamic globals are addresses in this process, which would be wrong in any other.
        if not cres.library.has_dynamic_globals:
            code = dumps(cres._reduce())  # type: ignore[no-untyped-call]
            with suppress(OSError):
                self._file.write_bytes(hashlib.sha256(code).digest() + code)


@functools.cache
def _folder_for(kernels: Path) -> Path:
    """The cache folder of a package of kernels, named after everything that their machine code depends on."""
    sources = [Path(__file__), Path(__file__).with_name("compiler.py"), *sorted(kernels.glob("*.py"))]
    versions = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, np.__version__
    processor = cpu_target.target_context.codegen().magic_tuple()
    digest = hashlib.sha256(repr((versions, processor, [path.read_bytes() for path in sources])).encode())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("spider-daily", appauthor=False)
    folder = Path(root, f"kernels-{digest.hexdigest()[:16]}")
    with suppress(OSError):
        if not folder.exists():
            _delete_unused_folders(folder.parent)
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
    return folder


def _delete_unused_folders(root: Path) -> None:
    """Each start renews its folders' times. A running engine has its code in memory, and needs no file."""
    for folder in root.glob(_FOLDERS):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > UNUSED_DAYS * 24 * 3600:
                shutil.rmtree(folder)
