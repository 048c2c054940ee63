"""PyTorch's tensors, and torch.ops."""
import os

import ascsim
import pytest

if os.environ.get("ASCSIM_NO_SKIPS"):
    import torch
else:
    torch = pytest.importorskip("torch")


def test_bfloat16_and_views(kernel):
    x = torch.linspace(-3, 3, 32).to(torch.bfloat16)
    y = torch.zeros(4, 4, requires_grad=True)
    kernel("widen")[1](x[::2], y.T)
    assert torch.equal(y.T.reshape(16), x[::2].float())


def test_an_operator_returns_tensors_and_can_be_registered(scale_add):
    x, y = torch.randn(2, 7, 33)
    assert torch.equal(scale_add(x, y, 2).outputs["z"], 2 * x + y)

    ascsim.register("ours::scale_add", scale_add)
    assert torch.equal(torch.ops.ours.scale_add(x, y, alpha=2.0), 2 * x + y)
    assert torch.equal(torch.ops.ours.scale_add(x, x), x + x)


def test_a_function_can_be_registered_under_its_own_schema(kernel):
    def double(x):
        kernel("scale")[1](x, x, 2, x.numel())

    ascsim.register("ours::double_", double, "(Tensor(a!) x) -> ()")
    x = torch.ones(8)
    torch.ops.ours.double_(x)
    assert x.tolist() == [2] * 8


def test_a_schema_has_its_own_order_names_and_defaults(scale_add):
    x, y = torch.randn(2, 40)
    ascsim.register("ours::axpy", scale_add, "(Tensor y, Tensor x, *, float a=4) -> Tensor", rename={"a": "alpha"})
    assert torch.equal(torch.ops.ours.axpy(y, x), 4 * x + y)
    ascsim.register("ours::axpy_out", scale_add, "(Tensor x, Tensor y, Tensor(a!) z) -> Tensor(a!)")
    z = torch.zeros(40)
    assert torch.equal(torch.ops.ours.axpy_out(x, y, z), x + y) and torch.equal(z, x + y)
    ascsim.register("ours::given", lambda x, count, *, step: x + count * step,
                    "(Tensor x, int count=3, *, int step=2) -> Tensor")
    assert torch.equal(torch.ops.ours.given(x), x + 6)
    with pytest.raises(ascsim.InvalidInput, match="no parameter 'a'"):
        ascsim.register("ours::wrong", scale_add, "(Tensor x, Tensor y, float a) -> Tensor")


def test_a_test_for_torch_npu_needs_only_its_set_up_changed(pytester, root):
    pytester.makeconftest(f"""
import ascsim
ascsim.use_cpu_as_npu()
ascsim.register("ours::scale_add", ascsim.operator({str(root / "kernels/scale_add")!r}))
""")
    pytester.makepyfile("""
import ascsim, pytest, torch, torch_npu
torch_npu.npu.config.allow_internal_format = True

def test_add():
    torch.npu.set_device(0)
    x, y = torch.ones(40), torch.full((40,), 2.0, device="npu:0")
    copies = [x.npu(), x.to("npu"), x.to(device="npu"), x.cpu()]
    x += 1
    assert all(copy.sum() == 40 for copy in copies) and x.to(torch.float32) is x
    assert torch.ops.ours.scale_add(copies[0], y, 3.0).cpu().tolist() == [5] * 40
    torch.npu.synchronize()
    with pytest.raises(ascsim.Unsupported, match="torch_npu.npu_rms_norm"):
        torch_npu.npu_rms_norm(x, x)

def test_device_memory():
    x = torch.arange(6.0).reshape(2, 3).T.bfloat16()
    placed = ascsim.to_device(x)
    assert placed.is_contiguous() and torch.equal(placed, x)
""")
    pytester.runpytest_subprocess().assert_outcomes(passed=2)
