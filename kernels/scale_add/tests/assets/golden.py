"""What ScaleAdd must compute. `ascsim test` calls it with the OpDef's inputs in order, and its attributes by name."""
from typing import Any

import numpy as np

__golden__ = {"kernel": {"scale_add": "scale_add_golden"}}


def scale_add_golden(x: np.ndarray, y: np.ndarray, *, alpha: float, **others: Any) -> np.ndarray:
    return alpha * x + y
