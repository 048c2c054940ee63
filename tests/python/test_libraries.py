"""Libraries from `ascsim build --shared`, called through ctypes."""
import ctypes
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ascsim
import numpy as np
import pytest
from ascsim._worker import find_program
from test_faults import CRASH, PRINT, SPIN, has_ended, living_children, wait_until

DEVICE_ERROR = 507015
# What a caller without the package does, in another process.
PLAIN = """
import ctypes, struct, sys
library = ctypes.CDLL(sys.argv[1])
size, x, stream = ctypes.c_size_t(64), ctypes.c_void_p(), ctypes.c_void_p()
host = (ctypes.c_float * 16)(*range(16))
assert library.aclrtSetDevice(0) == library.aclrtCreateStream(ctypes.byref(stream)) == 0
assert library.aclrtMalloc(ctypes.byref(x), size, 0) == library.aclrtMemcpy(x, size, host, size, 1) == 0

def triple():
    library.call_scale(x, x, ctypes.c_float(3), 16, stream)
    assert library.aclrtSynchronizeStream(stream) == library.aclrtMemcpy(host, size, x, size, 2) == 0
    print(host[15], flush=True)
"""


def build(file, *words):
    subprocess.run([find_program(), "build", "--shared", "-o", file, *words], check=True)
    return file


@pytest.fixture(scope="session")
def library_file(root, tmp_path_factory):
    return build(tmp_path_factory.mktemp("library") / "libtest.so", root / "tests/python/library.cpp")


@pytest.fixture(scope="session")
def library(library_file):
    return ctypes.CDLL(library_file)


@pytest.fixture
def run_plain(library_file, tmp_path):
    return lambda script, **variables: subprocess.run(
        [sys.executable, "-c", PLAIN + script, library_file], cwd=tmp_path, env={**os.environ, **variables},
        text=True, capture_output=True)


def pointer(array):
    return ctypes.c_void_p(array.ctypes.data)


def scale(library, x, y, factor):
    library.call_scale(pointer(x), pointer(y), ctypes.c_float(factor), x.size, None)


def test_a_plain_caller_gets_values_and_reports_without_systemc(run_plain, tmp_path):
    run = run_plain("triple(); print(library.vector_cores(), 'systemc' in open('/proc/self/maps').read())",
                    ASCSIM_OUT="reports", ASCSIM_CHIP="910B4")
    assert (run.returncode, run.stdout) == (0, "45.0\n40 False\n")
    assert "scale on 910B4" in run.stderr
    summary = json.loads((tmp_path / "reports/summary.json").read_text())
    assert (summary["chip"], summary["status"], len(summary["launches"])) == ("910B4", "ok", 1)


def test_a_crash_spares_the_caller_and_its_memory_and_fails_it_at_the_end(run_plain, tmp_path):
    run = run_plain(f"""
triple()
library.call_misbehave({CRASH})
library.aclGetRecentErrMsg.restype = ctypes.c_char_p
print(library.aclrtSynchronizeStream(stream), b"kernel-crash" in library.aclGetRecentErrMsg())
triple()""", ASCSIM_OUT="reports")
    assert (run.returncode, run.stdout) == (1, f"45.0\n{DEVICE_ERROR} True\n135.0\n")
    assert "kernels.cpp:" in run.stderr
    statuses = [json.loads((tmp_path / name / "summary.json").read_text())["status"]
                for name in ("reports", "reports/2")]
    assert statuses == ["failed", "ok"]


def test_a_race_fails_a_caller_that_never_asks(run_plain):
    run = run_plain("library.call_unordered(x)")
    assert run.returncode == 1 and "error[race]" in run.stderr


def test_an_unknown_chip_is_named(run_plain):
    run = run_plain("", ASCSIM_CHIP="911")
    assert run.returncode != 0 and "911" in run.stderr


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_kernel_that_hangs_ends_with_ctrl_c_or_with_its_caller(library_file, how):
    script = PLAIN + f"""
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    triple()
    library.call_misbehave({SPIN})
    while True: pass
except KeyboardInterrupt:
    assert library.aclrtSynchronizeStream(stream) == {DEVICE_ERROR}
    triple()
"""
    caller = subprocess.Popen([sys.executable, "-c", script, library_file], stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE, text=True)
    caller.stdout.readline()
    [device] = living_children(caller.pid)
    [session] = living_children(device)

    def ticks():
        return int(Path(f"/proc/{session}/stat").read_text().rpartition(")")[2].split()[11])
    before = ticks()
    wait_until(lambda: ticks() > before + 10)
    caller.send_signal(how)
    out, errors = caller.communicate()
    assert out == ("135.0\n" if how == signal.SIGINT else "") and "was interrupted" in errors
    wait_until(lambda: has_ended(device) and has_ended(session))


def test_arrays_in_device_memory_are_shared_with_kernels(library, capfd):
    x = ascsim.to_device(np.arange(32, dtype=np.float32))
    scale(library, x[:16], x[16:], 2)
    assert np.array_equal(x[16:], 2 * np.arange(16))
    x[:16] = 5
    scale(library, x[:16], x[16:], 2)
    assert (x[16:] == 10).all()

    class Shift(ctypes.Structure):
        _fields_ = [("count", ctypes.c_int32), ("step", ctypes.c_int64)]
    values = ascsim.to_device(np.arange(8, dtype=np.int32)[::-2])
    assert library.call_add_step(pointer(values), ctypes.byref(Shift(3, 20))) == 120
    assert values.tolist() == [27, 25, 23, 1]
    library.call_misbehave(PRINT)

    result = ascsim.synchronize()
    assert [launch["kernel"] for launch in result.summary["launches"]] == ["scale"] * 2 + ["add_step<int>", "misbehave"]
    assert result.cycles == sum(launch["cycles"] for launch in result.summary["launches"]) > 0
    assert ascsim.synchronize().cycles == 0


def test_the_callers_own_memory_and_an_overrun_are_named(library):
    x = ascsim.to_device(np.ones(8, np.float32))
    scale(library, x, np.ones(8, np.float32), 2)
    with pytest.raises(ascsim.KernelError, match="the caller's own memory for 'y'"):
        ascsim.synchronize()
    library.call_scale(pointer(x), pointer(x), ctypes.c_float(2), 1024, None)
    with pytest.raises(ascsim.KernelError, match=r"the array from test_libraries.py:\d+"):
        ascsim.synchronize()
    x[:] = 1
    scale(library, x, x, 4)
    assert not ascsim.synchronize().diagnostics and (x == 4).all()


def test_host_code_can_tile_a_product(library):
    assert library.tiled_rows(ctypes.c_size_t(1024)) == 64
    assert library.tiled_rows(ctypes.c_size_t(8)) == 0
    with pytest.raises(ascsim.KernelError, match="room for 8 bytes"):
        ascsim.synchronize()


def test_threads_and_a_forked_process_keep_their_own_values(library):
    def work(factor):
        x = ascsim.to_device(np.ones(8, np.float32))
        for _ in range(3):
            x += 1
            scale(library, x, x, factor)
        return x
    with ThreadPoolExecutor(3) as pool:
        ones, twos, threes = pool.map(work, [1, 2, 3])
    assert (ones[0], twos[0], threes[0]) == (4, 22, 66)
    assert not ascsim.synchronize().diagnostics

    child = os.fork()
    if child == 0:
        scale(library, twos, twos, 2)
        os._exit(int(twos[0]))
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 44 and twos[0] == 22


def test_two_libraries_share_memory_and_each_keeps_its_chip(library, root, tmp_path):
    other = ctypes.CDLL(build(tmp_path / "libother.so", root / "tests/python/library.cpp", "--chip", "910B4"))
    (tmp_path / "libother.so").unlink()
    x = ascsim.to_device(np.ones(8, np.float32))
    for each, chip in [(other, "910B4"), (library, "910B1")]:
        scale(each, x, x, 3)
        assert ascsim.synchronize().summary["chip"] == chip
    assert (x == 9).all()


def test_a_project_becomes_a_library_of_aclnn_functions(root, tmp_path):
    library = ctypes.CDLL(build(tmp_path / "libcust_opapi.so", root / "kernels/scale_add"))
    library.aclCreateTensor.restype = ctypes.c_void_p
    x, y, z = (ascsim.to_device(np.full(100, value, np.float32)) for value in (3, 4, 0))
    shape, one, zero = (ctypes.c_int64 * 1)(100), ctypes.c_uint64(1), ctypes.c_int64(0)
    tensors = [ctypes.c_void_p(library.aclCreateTensor(shape, one, 0, None, zero, 2, shape, one, pointer(each)))
               for each in (x, y, z)]
    size, executor = ctypes.c_uint64(), ctypes.c_void_p()
    assert library.aclnnScaleAddGetWorkspaceSize(*tensors[:2], ctypes.c_double(2), tensors[2], ctypes.byref(size),
                                                 ctypes.byref(executor)) == 0
    assert library.aclnnScaleAdd(None, size, executor, None) == 0
    assert ascsim.synchronize().cycles > 0 and (z == 10).all()


def test_a_library_launches_a_grid_of_threads(root, tmp_path):
    file = build(tmp_path / "libsimt.so", root / "tests/python/simt_library.cpp", "--chip", "ascend950")
    script = """
import ctypes, sys
library = ctypes.CDLL(sys.argv[1])
size, x, host = ctypes.c_size_t(512), ctypes.c_void_p(), (ctypes.c_float * 128)(*range(128))
assert library.aclrtSetDevice(0) == library.aclrtMalloc(ctypes.byref(x), size, 0) == 0
assert library.aclrtMemcpy(x, size, host, size, 1) == 0
library.call_reverse(x, x, ctypes.c_float(2), 2)
assert library.aclrtSynchronizeDevice() == library.aclrtMemcpy(host, size, x, size, 2) == 0
print(host[0], host[127])
"""
    run = subprocess.run([sys.executable, "-c", script, file], cwd=tmp_path, text=True, capture_output=True)
    assert (run.returncode, run.stdout) == (0, "126.0 128.0\n"), run.stderr


def test_a_call_that_a_library_lacks_is_refused_by_name(tmp_path):
    (tmp_path / "graph.cpp").write_text('#include "acl/acl.h"\nint drop(aclmdlRI it) { return aclmdlRIDestroy(it); }')
    run = subprocess.run([find_program(), "build", "--shared", "graph.cpp", "-o", "graph.so"], cwd=tmp_path, text=True,
                         capture_output=True)
    assert run.returncode == 3 and "aclmdlRIDestroy" in run.stderr
