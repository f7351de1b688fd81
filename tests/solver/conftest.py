import pytest

from app.solver.attempts import Workbench


@pytest.fixture(scope="session")
def bench():
    return Workbench()
