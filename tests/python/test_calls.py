"""Kernels and operators with NumPy arrays."""
import json
import re

import ascsim
import numpy as np
import pytest
from ascsim._worker import worker


def halves(count):
    return np.random.default_rng(count).uniform(-4, 4, (3, count)).astype(np.float16)


def test_the_readme_example_runs(root, tmp_path, monkeypatch):
    (tmp_path / "kernels").symlink_to(root / "kernels")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", (root / "README.md").read_text(), re.S).group(1), {})


def test_a_kernel_changes_its_array_in_place_and_takes_the_time_of_the_command_line(add, root, tmp_path):
    x, y, z = halves(16384)
    result = add[8](x, y, z, tiling={"totalLength": x.size, "tileNum": 8})
    assert np.array_equal(z, x + y)
    recorded = json.loads((root / "traces/baseline.json").read_text())["cases"]["../configs/add.yaml"]
    assert (result.cycles, result.duration_us) == (recorded["cycles"], recorded["duration_us"])

    assert result.save(tmp_path / "out").exists()
    assert json.loads((tmp_path / "out/summary.json").read_text()) == result.summary
    assert json.loads((tmp_path / "out/trace.json").read_text())["traceEvents"]
    assert "add_custom on 910B1" in str(result)
    assert "<iframe" in result._repr_html_()


def test_save_replaces_no_file_of_the_user(kernel, tmp_path):
    (tmp_path / "summary.json").write_text("mine")
    with pytest.raises(ascsim.InvalidInput):
        kernel("misbehave")[1](0, 0).save(tmp_path)
    assert (tmp_path / "summary.json").read_text() == "mine"


def test_views_and_one_array_for_two_parameters(kernel):
    scale = kernel("scale")[1]
    x = np.arange(64, dtype=np.float32).reshape(8, 8)
    wide = np.zeros((8, 16), np.float32)
    scale(x.T, wide[:, ::2], 2, 64)
    assert np.array_equal(wide[:, ::2], 2 * x.T) and not wide[:, 1::2].any()

    scale(x, x, count=64, factor=np.float32(-1))
    assert np.array_equal(x.ravel(), -np.arange(64))
    scale(x.astype(">f4"), x, float("inf"), 64)
    assert np.isneginf(x.ravel()[1:]).all()

    flat = np.ones(72, np.float32)
    with pytest.raises(ascsim.Unsupported, match="'y', which partly overlaps 'x'"):
        scale(flat[:64], flat[8:], 2, 64)


@pytest.mark.parametrize("arguments, words", [
    (lambda x: (x, [1.0], 2, 8), r"'y\[0\]' must be a NumPy array"),
    (lambda x: (x, x, 2), "'count' of scale.* is missing"),
    (lambda x: (x, x, 2, 8, 9), "takes 4 arguments"),
    (lambda x: (x.astype(np.float64), x, 2, 8), "'x' has the dtype double, but the entry takes float"),
    (lambda x: (x, x, x, 8), "'factor' .* is passed by value"),
    (lambda x: (x, x, 2, -8), "count"),
    (lambda x: (x, np.broadcast_to(np.float32(0), 8), 2, 8), "'y', which is read-only"),
])
def test_a_wrong_argument_is_named(kernel, arguments, words):
    with pytest.raises(ascsim.InvalidInput, match=words):
        kernel("scale")[1](*arguments(np.ones(8, np.float32)))


def test_an_array_of_another_dtype_than_the_kernel_reads_is_a_warning(kernel):
    with pytest.warns(ascsim.KernelWarning, match="'x' has the dtype half, but the kernel reads it as bfloat16"):
        kernel("widen")[1](np.zeros(16, np.float16), np.zeros(16, np.float32))


def test_an_operator_allocates_its_outputs_or_fills_those_that_are_passed(scale_add):
    x, y, z = halves(1003)
    expected = (0.5 * x.astype(np.float32) + y).astype(np.float16)
    assert np.array_equal(scale_add(x=x, y=y, alpha=0.5).outputs["z"], expected)
    assert scale_add(x, y, 0.5, z=z).outputs["z"] is z
    assert np.array_equal(z, expected)
    assert np.array_equal(scale_add(x, y).outputs["z"], x + y)

    with pytest.raises(ascsim.InvalidInput, match="no parameter 'beta'"):
        scale_add(x, y, beta=1)
    with pytest.raises(ascsim.InvalidInput, match="alpha"):
        scale_add(x, y, alpha="much")


@pytest.mark.parametrize("reaches_memory", [True, False])
def test_large_arrays_behave_as_small_ones(add, monkeypatch, reaches_memory):
    with worker() as served_by:
        if not reaches_memory:
            monkeypatch.setitem(vars(served_by), "reaches_memory", False)
    count = 1 << 18
    x, y, z = halves(count)
    tiling = {"totalLength": count, "tileNum": 4}
    x.flags.writeable = False
    # Only the second half changes.
    z[:count // 2] = (x + y)[:count // 2]
    add[8](x, y, z, tiling=tiling)
    assert np.array_equal(z, x + y)
    wide = np.zeros(2 * count + 16, np.float16)
    add[8](x, y, wide[:2 * count:2], tiling=tiling)
    assert np.array_equal(wide[:2 * count:2], z) and not wide[1::2].any()

    before = x.copy(), wide.copy()
    with pytest.raises(ascsim.InvalidInput, match="read-only"):
        add[8](y, z, x, tiling=tiling)
    with pytest.raises(ascsim.Unsupported, match="partly overlaps"):
        add[8](x, wide[:count], wide[16:count + 16], tiling=tiling)
    assert np.array_equal(x, before[0]) and np.array_equal(wide, before[1])


def test_an_array_may_start_like_a_npy_file(kernel):
    x = np.frombuffer(b"\x93NUMPY" + bytes(26), np.float32).copy()
    y = np.zeros(8, np.float32)
    kernel("scale")[1](x, y, 2, 8)
    assert np.array_equal(y, 2 * x)


def test_bfloat16_of_ml_dtypes(kernel, scale_add):
    bfloat16 = pytest.importorskip("ml_dtypes").bfloat16
    x, y = np.linspace(-3, 3, 32).astype(bfloat16), np.zeros(16, np.float32)
    for view in (x[:16], x[::2], ascsim.to_device(x[16:])):
        kernel("widen")[1](view, y)
        assert np.array_equal(y, view.astype(np.float32))


def test_a_repeated_call_gives_the_same_reports_and_sees_an_edited_header(root, tmp_path):
    (tmp_path / "add.cpp").write_text('#include "buffers.h"\n' + (root / "kernels/add/add.cpp").read_text())
    (tmp_path / "buffers.h").write_text("#define BUFFER_NUM 1")
    add = ascsim.kernel(tmp_path / "add.cpp")
    x, y, z = halves(16384)
    first, *later = (add[8](x, y, z, tiling={"totalLength": x.size, "tileNum": 8}) for _ in range(3))
    assert first.summary["launches"][0]["advice"] and all(each.summary == first.summary for each in later)
    (tmp_path / "buffers.h").write_text("#define BUFFER_NUM 2")
    assert add[8](x, y, z, tiling={"totalLength": x.size, "tileNum": 8}).cycles < first.cycles


def test_an_output_that_is_left_unused_is_a_warning_and_one_that_is_half_written_an_error(root):
    some = ascsim.operator(root / "tests/python/some_outputs")
    x = np.arange(16, dtype=np.float32)
    with pytest.warns(ascsim.KernelWarning, match="'extra' were never written"):
        assert np.array_equal(some(x, 16, 0).outputs["y"], x)
    for counts in [(16, 8), (0, 8), (0, 0)]:
        with pytest.raises(ascsim.KernelError, match="pass an array of your own"):
            some(x, *counts)


@pytest.mark.parametrize("settings, index", [({}, 2), ({"count_absent": False}, 1)])
def test_an_absent_input_keeps_its_plain_index_as_it_does_under_aclnn(root, capsys, settings, index):
    probe = ascsim.operator(root / "tests/cases/operator/probes", "probe", **settings)
    probe(np.ones(6, np.float16), axes=np.array([3, -1], np.int32))
    assert f"axes 3 -1 at plain index {index}" in capsys.readouterr().out
