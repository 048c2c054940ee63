"""The expected output of the MX product."""
import numpy as np


def scaled(elements: np.ndarray, scales: np.ndarray) -> np.ndarray:
    result: np.ndarray = elements.astype(np.float64) * np.repeat(scales, 32, axis=1)
    return result


def reference(a: np.ndarray, a_scales: np.ndarray, b: np.ndarray, b_scales: np.ndarray) -> dict[str, np.ndarray]:
    return {"c": scaled(a, a_scales) @ scaled(b, b_scales).T}
