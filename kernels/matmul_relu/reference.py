"""What matmul_relu should give."""
import numpy as np


def reference(a: np.ndarray, b: np.ndarray, bias: np.ndarray, slope: float) -> dict[str, np.ndarray]:
    product = a.astype(np.float32) @ b.astype(np.float32) + bias
    return {"c": np.where(product < 0, product * slope, product)}
