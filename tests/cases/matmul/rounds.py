"""A batch of products, three times over."""
import numpy as np


def reference(a, b):
    return {"c": np.stack([a.astype(np.float64) @ b] * 3)}
