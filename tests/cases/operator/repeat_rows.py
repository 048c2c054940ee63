"""What RepeatRows computes."""
from typing import Any, Dict

import numpy as np


def reference(x: Any, times: Any, factor: float) -> Dict[str, Any]:
    return {"y": np.repeat(x, int(times[0]), axis=0) * factor}
