"""The product."""
import numpy as np


def reference(a, b):
    return {"c": a.astype(np.float64) @ b}
