"""The expected output of total.cpp."""
import numpy as np


def reference(x: np.ndarray) -> dict[str, np.ndarray]:
    return {"sum": np.array([x.sum(dtype=np.float64)], dtype=np.float32)}
