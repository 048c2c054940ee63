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
