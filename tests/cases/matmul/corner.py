"""The top 16 rows of the product: with the bias, and twice without."""
import numpy as np


def reference(a, b, bias):
    product = a[:16].astype(np.float64) @ b
    return {"c": np.stack([product + bias, product, product])}
