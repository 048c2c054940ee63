"""Expects twice the input, or twice its conjugate."""
from typing import Any, Dict


def reference(x: Any, conjugate: bool = False) -> Dict[str, Any]:
    return {"y": 2 * (x.conj() if conjugate else x).astype(complex)}
