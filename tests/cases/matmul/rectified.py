"""The product without its negative values. A single A is stored transposed, and so is a B that has a batch."""
import numpy as np


def reference(a, b):
    left, right = (a.T, b) if a.ndim == 2 else (a, b.transpose(0, 2, 1))
    return {"c": np.maximum(left.astype(np.float64) @ right, 0)}
