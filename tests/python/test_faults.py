"""Faulty kernels, Ctrl-C, and the life of the worker process."""
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import ascsim
import numpy as np
import pytest

PRINT, CRASH, SPIN, LEAVE_ATOMICS_ON = range(4)


def test_a_crash_raises_with_its_line_and_the_next_call_works(kernel, root, capsys):
    misbehave = kernel("misbehave")
    with pytest.raises(ascsim.KernelError) as caught:
        misbehave[1](CRASH, 8)
    found = caught.value.diagnostics[0]
    assert (found.severity, Path(found.file).name) == ("error", "kernels.cpp")
    assert "@crash" in Path(found.file).read_text().splitlines()[found.line - 1]

    misbehave[2](PRINT, 0)
    assert "hello from block 1" in capsys.readouterr().out


def test_each_status_has_its_exception(kernel, tmp_path):
    with pytest.raises(ascsim.LimitReached) as caught:
        kernel("misbehave", timeout=0.3)[1](SPIN, 0)
    assert caught.value.diagnostics[0].line > 0
    with pytest.raises(ascsim.KernelError, match="gm-out-of-bounds"):
        kernel("scale")[1](np.ones(8, np.float32), np.ones(8, np.float32), 2, 1024)
    with pytest.raises(ascsim.InvalidInput, match="missing.cpp"):
        ascsim.kernel(tmp_path / "missing.cpp")


def test_a_warning_goes_through_python_and_strict_makes_it_fail(kernel):
    with pytest.warns(ascsim.KernelWarning, match="state-left-on") as caught:
        result = kernel("misbehave")[1](LEAVE_ATOMICS_ON, 0)
    assert caught[0].filename == __file__
    assert [each.code for each in result.diagnostics] == ["state-left-on"]
    with pytest.raises(ascsim.KernelError):
        kernel("misbehave", strict=True)[1](LEAVE_ATOMICS_ON, 0)


def test_what_would_silently_be_lost_is_reported(add, root):
    x, y, z = np.ones((3, 16384), np.float16)
    with pytest.warns(ascsim.KernelWarning, match="all zeros"):
        add[8](x, y, z)
    with pytest.raises(ascsim.InvalidInput, match="share memory"):
        add[8](x, y, np.lib.stride_tricks.as_strided(z, strides=(0,)), tiling={"totalLength": x.size, "tileNum": 8})
    with pytest.raises(ascsim.InvalidInput, match="attrs"):
        ascsim.operator(root / "kernels/scale_add", attrs={"alpha": 2})


def living_children(parent):
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            state, their_parent = (entry / "stat").read_text().rpartition(")")[2].split()[:2]
        except OSError:
            continue
        if int(their_parent) == parent and state != "Z":
            found.append(int(entry.name))
    return found


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def has_ended(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_running_launch_ends_with_ctrl_c_or_with_python(root, tmp_path, how):
    script = f"""
import ascsim, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
misbehave = ascsim.kernel({str(root / "tests/python/kernels.cpp")!r}, "misbehave")
misbehave[1]({PRINT}, 0)
try:
    print("ready", flush=True)
    misbehave[1]({SPIN}, 0)
except KeyboardInterrupt:
    misbehave[2]({PRINT}, 0)
"""
    python = subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True,
                              env={**os.environ, "TMPDIR": str(tmp_path)})
    assert "ready\n" in iter(python.stdout.readline, "")
    [worker] = living_children(python.pid)
    wait_until(lambda: living_children(worker))
    processes = [worker, *living_children(worker)]
    python.send_signal(how)
    assert ("hello from block 1" in python.communicate()[0]) == (how == signal.SIGINT)
    wait_until(lambda: all(map(has_ended, processes)))
