from typing import Any, Dict


def reference() -> Dict[str, Any]:
    return {"total": [5000 + 6 + 10 * 7 + 100 * 9], "sizes": [6, 1, 2, -7]}
