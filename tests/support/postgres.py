"""A throwaway PostgreSQL cluster, made with the installed server programs."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil

from tests.support.servers import free_port

# PostgreSQL refuses to run as root.
_USER = "nobody" if os.geteuid() == 0 else None


def find_programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debian[-1] if debian else shutil.which("initdb")
    return Path(found).parent if found else None


class Cluster:
    def __init__(self, programs):
        self._programs = programs
        self._numbers = count()
        self.port = free_port()

    def __enter__(self):
        self._folder = tempfile.mkdtemp(prefix="spider-postgres-")
        if _USER:
            shutil.chown(self._folder, _USER)
        self._run(
            "initdb", "-D", "data", "-U", "spider", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        """As in a crash: only what was synced survives."""
        if Path(self._folder, "data", "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    @contextmanager
    def frozen(self):
        """Its processes stand still, with their sockets open."""
        master = psutil.Process(int(Path(self._folder, "data", "postmaster.pid").read_text().split()[0]))
        master.suspend()
        processes = [*master.children(), master]
        try:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def new_database(self, encoding="UTF8"):
        name = f"spider_{next(self._numbers)}"
        self._run(
            "createdb",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-U",
            "spider",
            "-E",
            encoding,
            "-T",
            "template0",
            name,
        )
        return f"postgres://spider@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments]
        done = subprocess.run(command, cwd=self._folder, user=_USER, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
