"""Twice the product."""
import numpy as np


def reference(a, b):
    return {"c": 2 * (a.astype(np.float64) @ b)}
