"""What softmax.cpp should give."""
from typing import Any, Dict

import numpy as np


def reference(x: Any) -> Dict[str, Any]:
    powers = np.exp(x.astype(np.float64) - x.max(-1, keepdims=True))
    return {"y": powers / powers.sum(-1, keepdims=True)}
