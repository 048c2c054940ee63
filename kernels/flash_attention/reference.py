"""What flash_attention.cpp should give: attention with the whole matrix of scores, in double precision."""
from typing import Any, Dict

import numpy as np


def reference(q: Any, k: Any, v: Any) -> Dict[str, Any]:
    scores = q.astype(np.float64) @ k.astype(np.float64).swapaxes(-1, -2) / np.sqrt(q.shape[-1])
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    return {"out": weights / weights.sum(-1, keepdims=True) @ v.astype(np.float64)}
