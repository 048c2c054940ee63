"""For pytest: the `ascsim_baseline` fixture, and the path of the report when a launch fails a test."""
import fcntl
import hashlib
import os
import re
from pathlib import Path
from typing import Any, Callable, Generator, Optional

import pytest

from ._errors import Error
from ._result import Result


def pytest_addoption(parser: Any) -> None:
    group = parser.getgroup("ascsim")
    group.addoption("--ascsim-baseline", metavar="FILE",
                    help="the recorded times (default: ascsim-baseline.json in the root folder)")
    group.addoption("--ascsim-update", action="store_true", help="record the times instead of checking them")
    group.addoption("--ascsim-tolerance", type=float, default=2, metavar="PERCENT",
                    help="how much slower a launch may be (default: 2)")
    group.addoption("--ascsim-out", default="ascsim-out", metavar="DIR",
                    help="where the reports of failed tests go (default: ascsim-out)")


def _saved_report(result: Result, item: Any) -> str:
    # Each test has a folder of its own, so that parallel ones do not meet.
    name = re.sub(r"[^\w.-]+", "_", item.name)[:80] + "-" + hashlib.sha256(item.nodeid.encode()).hexdigest()[:8]
    return f"Report: {result.save(item.config.invocation_params.dir / item.config.option.ascsim_out / name)}"


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: Any, call: Any) -> Generator[None, Any, None]:
    report = (yield).get_result()
    error = call.excinfo.value if call.excinfo else None
    if report.failed and isinstance(error, Error) and error.result is not None:
        report.sections.append(("ascsim", _saved_report(error.result, item)))


@pytest.fixture
def ascsim_baseline(request: Any) -> Callable[..., Result]:
    """`ascsim_baseline(result)` fails the test if the launch is slower than the committed baseline says."""
    config = request.config
    given = config.option.ascsim_baseline
    file: Path = config.invocation_params.dir / given if given else config.rootpath / "ascsim-baseline.json"
    calls = 0

    def check(result: Result, name: Optional[str] = None) -> Result:
        nonlocal calls
        calls += name is None
        case = request.node.nodeid + (f" {name}" if name else f" {calls}" if calls > 1 else "")
        # The file is replaced whole, so parallel workers take turns by locking its folder.
        file.parent.mkdir(parents=True, exist_ok=True)
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            result.check_baseline(file, case, config.option.ascsim_tolerance, config.option.ascsim_update)
            return result
        except Error as error:
            message = str(error).replace("with --update", "with --ascsim-update")
        finally:
            os.close(folder)
        pytest.fail(f"{message}\n{_saved_report(result, request.node)}", pytrace=False)

    return check
