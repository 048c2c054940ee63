"""Twice the product and its bias."""
import numpy as np


def reference(a, b, bias):
    return {"c": 2 * (a.astype(np.float64) @ b + bias)}
