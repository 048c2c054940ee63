"""Kernels and operators with NumPy arrays."""
import json
import re

import ascsim
import numpy as np
import pytest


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
