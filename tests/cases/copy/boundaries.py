"""Atomic sums, maxima and minima of half, as the manual's table of boundary values gives them."""
import numpy as np


def reference(**_: np.ndarray) -> dict[str, np.ndarray]:
    values = np.array([-65504, 65504, 0.0, -0.0, np.nan, np.inf, -np.inf, 60000], np.float16)
    present, arriving = np.repeat(values, 8), np.tile(values, 8)
    zeros = (present == 0) & (arriving == 0)
    with np.errstate(all="ignore"):
        plain = np.stack([present + arriving,
                          np.where(zeros, present + arriving, np.maximum(present, arriving)),
                          np.where(zeros, -(-present + -arriving), np.minimum(present, arriving))])
    both = np.concatenate([plain, np.nan_to_num(plain, nan=0, posinf=65504, neginf=-65504)]).astype(np.float16)
    return {"z": np.where(np.isnan(both), 0x7E00, both.view(np.uint16))}
