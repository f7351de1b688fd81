import os
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest

from tests.support.servers import environment


@pytest.fixture
def command(tmp_path):
    """The installed `spider-daily`, in a folder whose own `app.py` holds the given source."""

    def run(source, *arguments, typed="", **variables):
        (tmp_path / "app.py").write_text(f"from spider_daily.strategies import level_1\n{source}")
        folders = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "XDG_CONFIG_HOME": str(tmp_path / "config")}
        # The compiled kernels stay where they are.
        folders["NUMBA_CACHE_DIR"] = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir(
            "spider-daily"
        )
        return subprocess.run(
            [Path(sys.executable).with_name("spider-daily"), *arguments],
            cwd=tmp_path,
            env=environment(**folders | {"PYTHONDONTWRITEBYTECODE": "1"} | variables),
            input=typed,
            capture_output=True,
            text=True,
            timeout=600,
        )

    return run
