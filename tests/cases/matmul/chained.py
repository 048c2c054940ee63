"""A product of a product."""
import numpy as np


def reference(a, b):
    return {"c": (a.astype(np.float64) @ b).astype(np.float16).astype(np.float64) @ b[:48]}
