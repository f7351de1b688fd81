import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.servers import environment


@pytest.fixture
def command(tmp_path):
    """The installed `spider-daily`, in a folder whose own `app.py` holds the given source."""

    def run(source, *arguments, **variables):
        (tmp_path / "app.py").write_text(f"from spider_daily.strategies import level_1\n{source}")
        folders = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "XDG_CONFIG_HOME": str(tmp_path / "config")}
        return subprocess.run(
            [Path(sys.executable).with_name("spider-daily"), *arguments],
            cwd=tmp_path,
            env=environment(**folders | {"PYTHONDONTWRITEBYTECODE": "1"} | variables),
            capture_output=True,
            text=True,
            timeout=600,
        )

    return run
