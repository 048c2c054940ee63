"""A product of matrices that are stored as strips of 16 columns."""
import numpy as np


def reference(a, b):
    left, right = (x.transpose(1, 0, 2).reshape(x.shape[1], -1).astype(np.float64) for x in (a, b))
    return {"c": (left @ right).reshape(len(left), -1, 16).transpose(1, 0, 2)}
