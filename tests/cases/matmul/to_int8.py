"""Products that are scaled by a third of 10 mantissa bits, rounded, moved by 3 and saturated."""
import numpy as np


def quantised(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return np.clip(np.rint((left.astype(np.float64) @ right) * (1365 / 4096)) + 3, -128, 127).astype(np.int8)


def reference(a, b, x, y):
    return {"c": quantised(a, b), "z": quantised(x, y)}
