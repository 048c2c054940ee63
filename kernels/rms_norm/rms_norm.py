"""What rms_norm.cpp should give."""
from typing import Any, Dict

import numpy as np


def reference(x: Any, gamma: Any, epsilon: float) -> Dict[str, Any]:
    x = x.astype(np.float64)
    return {"y": x / np.sqrt((x * x).mean(-1, keepdims=True) + epsilon) * gamma}
