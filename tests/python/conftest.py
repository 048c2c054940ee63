"""What the tests of the Python package share. ctest runs them with PYTHONPATH=build/python."""
from pathlib import Path

import ascsim
import pytest

pytest_plugins = ["pytester"]
ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def kernel():
    return lambda entry, **options: ascsim.kernel(ROOT / "tests/python/kernels.cpp", entry, **options)


@pytest.fixture(scope="session")
def add():
    return ascsim.kernel(ROOT / "kernels/add/add.cpp", defines={"BUFFER_NUM": 2})


@pytest.fixture(scope="session")
def scale_add():
    return ascsim.operator(ROOT / "kernels/scale_add")
