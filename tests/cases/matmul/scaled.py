"""A product scaled by column, and then as a whole. A scale keeps 10 bits of its mantissa."""
import numpy as np


def reference(a, b, scales):
    product = a.astype(np.float64) @ b
    factors = (scales.astype(np.uint32) & np.uint32(0xFFFFE000)).view(np.float32)
    return {"c": np.stack([product * factors, product / 4])}
