"""The product for each way of reading A and B."""
import numpy as np


def reference(a, b, bias):
    n = bias.size
    k = b.size // n
    lefts = [a.reshape(-1, k), a.reshape(k, -1).T]
    rights = [b.reshape(k, n), b.reshape(n, k).T]
    return {"c": np.stack([left.astype(np.float64) @ right + bias for right in rights for left in lefts])}
