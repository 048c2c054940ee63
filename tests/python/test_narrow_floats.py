"""The 8- and 4-bit floats of the Ascend 950, through an operator."""
import ascsim
import numpy as np
import pytest


@pytest.fixture(scope="module")
def widen(root):
    return ascsim.operator(root / "tests/cases/aclnn/widen", chip="ascend950")


@pytest.mark.parametrize("name", ["float8_e4m3fn", "float4_e2m1fn"])
def test_types_of_ml_dtypes(widen, name):
    dtype = getattr(pytest.importorskip("ml_dtypes"), name)
    x = np.linspace(-6, 6, 64).reshape(16, 4).astype(dtype).T
    outputs = widen(x).outputs
    assert outputs["same"].dtype == x.dtype
    np.testing.assert_array_equal(outputs["values"], x.astype(np.float32))
    np.testing.assert_array_equal(outputs["same"].astype(np.float32), x.astype(np.float32))


def test_fp8_of_torch(widen):
    torch = pytest.importorskip("torch")
    if not hasattr(torch, "float8_e4m3fn"):
        pytest.skip("this PyTorch has no fp8")
    x = torch.linspace(-6, 6, 64).to(torch.float8_e4m3fn)
    outputs = widen(x).outputs
    assert outputs["same"].dtype == x.dtype
    assert torch.equal(outputs["values"], x.float()) and torch.equal(outputs["same"].float(), x.float())
