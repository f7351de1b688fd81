import json
import shutil
import subprocess
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parent


def run_in_node(file, given=None):
    """What the script prints, with `given` as JSON on its standard input."""
    if not shutil.which("node"):
        pytest.skip("These need Node.js 20 or newer.")
    run = subprocess.run(["node", file], input=json.dumps(given), capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout
