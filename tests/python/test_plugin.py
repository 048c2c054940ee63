"""The pytest plug-in."""
import json
import re
from pathlib import Path


def test_the_fixture_records_under_xdist_and_then_fails_a_slower_launch(pytester, root, monkeypatch):
    pytester.makepyfile(test_scale=f"""
import os, ascsim, numpy as np, pytest

@pytest.mark.parametrize("count", [8, 16, 24, 32])
def test_scale(ascsim_baseline, count):
    count *= int(os.environ["GROWTH"]) if count == 32 else 1
    x = np.ones(count, np.float32)
    ascsim_baseline(ascsim.kernel({str(root / "tests/python/kernels.cpp")!r}, "scale")[1](x, x, 2, count))

def test_overrun():
    x = np.ones(8, np.float32)
    ascsim.kernel({str(root / "tests/python/kernels.cpp")!r}, "scale")[1](x, x, 2, 1024)
""")
    monkeypatch.setenv("GROWTH", "1")
    pytester.runpytest_subprocess("-n", "2", "--ascsim-update", "-k", "not overrun").assert_outcomes(passed=4)
    cases = json.loads((pytester.path / "ascsim-baseline.json").read_text())["cases"]
    assert sorted(cases) == sorted(f"test_scale.py::test_scale[{count}]" for count in (8, 16, 24, 32))

    monkeypatch.setenv("GROWTH", "512")
    run = pytester.runpytest_subprocess()
    run.assert_outcomes(passed=3, failed=2)
    assert "error[regression]: test_scale.py::test_scale[32] takes" in run.stdout.str()
    reports = set(re.findall(r"^Report: (.*)", run.stdout.str(), re.M))
    assert len(reports) == 2 and all(Path(report).is_file() for report in reports)
