"""A product for each head."""
import numpy as np


def reference(a, b):
    return {"c": np.einsum("bmgd,bsgd->bgms", a.astype(np.float64), b.astype(np.float64))}
