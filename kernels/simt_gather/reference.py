"""The expected output of simt_gather.cpp."""
from typing import Any


def reference(table: Any, places: Any) -> dict[str, Any]:
    return {"picked": table[places]}
