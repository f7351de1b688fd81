"""A real nginx, set up as docs/operating.md says for a site under a path."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.servers import eventually, is_listening

_MANUAL = Path(__file__).parents[2] / "docs" / "operating.md"


@contextmanager
def nginx(folder, port, upstream_port):
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not program:
        pytest.skip("This needs nginx: `apt install nginx-light`.")
    (location,) = re.findall(r"^location / \{.*?^\}", _MANUAL.read_text(), re.DOTALL | re.MULTILINE)
    location = location.replace("location / ", "location /spider/ ")
    temporary = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}} http {{ access_log off; {temporary}"
        f"server {{ listen 127.0.0.1:{port}; {location.replace(':8000', f':{upstream_port}')} }} }}"
    )

    with subprocess.Popen([program, "-e", "stderr", "-p", folder, "-c", "nginx.conf"]) as process:
        try:
            eventually(lambda: is_listening(port))
            yield
        finally:
            process.terminate()
