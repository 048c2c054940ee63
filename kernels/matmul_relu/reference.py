"""What matmul_relu should give, for the slope that configs/matmul_relu.yaml sets."""
import numpy as np

SLOPE = 0.125


def reference(a: np.ndarray, b: np.ndarray, bias: np.ndarray) -> dict[str, np.ndarray]:
    product = a.astype(np.float32) @ b.astype(np.float32) + bias
    return {"c": np.where(product < 0, product * SLOPE, product)}
