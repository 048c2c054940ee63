"""Pairs what a reference returned with the kernel's outputs, and works out the tolerance that each needs."""
from typing import Any, Optional

import numpy as np

from case_data import TINY_FLOATS, Case, Tensor, round_to_bfloat16

STORED_AS = {"bfloat16": "float32", "int4": "int8", "uint1": "uint8", "complex32": "complex64"}
# ascsim rounds these itself when it compares.
STORED_AS |= {name: "float32" for name in TINY_FLOATS.values()}
# A kernel may round this many times worse than the reference does in the same dtype.
ROUNDING_FACTOR = 4
# But its errors must stay under this share of the values' size.
LARGEST_SHARE = 0.02


def fits(array: Optional[np.ndarray], output: Tensor) -> bool:
    if array is None or output.unpacked(array).size != output.size:
        return False
    whole = array.dtype.kind in "biu" or (array.dtype.kind == "f" and np.array_equal(array, np.rint(array)))
    return array.dtype.kind in "fc" if output.is_real() else whole


def changed_in_place(case: Case, count: int) -> list[Tensor]:
    """An OpDef need not list what its kernel changes in place. An interface calls such an input `xRef`. An operator
    with no outputs at all changes its first inputs."""
    names = [each["input"] for each in case.reference["arguments"] if each["name"].lower().endswith("ref")]
    changed = [each for each in case.inputs if each.name in names]
    changed += [each for each in case.outputs if not each.is_input]
    if not names and not case.outputs:
        return case.tensors()[:count]
    return [tensor for parameter in changed for tensor in parameter.tensors]


def assign_outputs(case: Case, arrays: list[Optional[np.ndarray]]) -> dict[Tensor, np.ndarray]:
    """In order if they are as many, and fit. Otherwise an output gets an array only if no other could be meant."""
    outputs = [tensor for parameter in case.outputs for tensor in parameter.tensors]
    for targets in (outputs, changed_in_place(case, len(arrays))):
        pairs = [(target, array) for target, array in zip(targets, arrays) if array is not None]
        if len(arrays) == len(targets) and all(fits(array, target) for target, array in pairs):
            return {target: target.unpacked(array).reshape(target.shape) for target, array in pairs}
    assigned = {}
    for output in outputs:
        found = [array for array in arrays if array is not None and fits(array, output)]
        rivals = [other for other in outputs if found and fits(found[0], other)]
        if rivals and len(found) == len(rivals) and output in rivals:
            assigned[output] = output.unpacked(found[rivals.index(output)]).reshape(output.shape)
    return assigned


def has_output_shapes(case: Case, arrays: list[Optional[np.ndarray]]) -> bool:
    """Axes of size 1 are ignored."""
    shapes = [array.squeeze().shape for array in arrays if array is not None]
    return all(tuple(extent for extent in tensor.shape if extent != 1) in shapes
               for parameter in case.outputs for tensor in parameter.tensors)


def fitted(values: np.ndarray, output: Tensor) -> np.ndarray:
    """Rounded to the output's dtype, where a value that is too large becomes infinite or wraps around."""
    stored = values.astype(STORED_AS.get(output.dtype, output.dtype))
    return round_to_bfloat16(stored) if output.dtype == "bfloat16" else stored


def size_of(values: np.ndarray) -> float:
    magnitudes = np.abs(values[np.isfinite(values) & (values != 0)]).astype(np.float64)
    return float(np.quantile(magnitudes, 0.75)) if magnitudes.size else 0.0


def grossly_differ(first: np.ndarray, second: np.ndarray, output: Tensor) -> bool:
    a, b = (fitted(each, output).astype(np.complex128) for each in (first, second))
    close = np.isclose(a, b, rtol=0.1, atol=0.1 * size_of(a), equal_nan=True) if output.is_real() else a == b
    return bool(close.size) and float(close.mean()) < 0.9


def allowance(plain: np.ndarray, wide: np.ndarray, output: Tensor) -> dict[str, Any]:
    """The keys that loosen the default tolerance: as the case states, or as the reference's own rounding needs."""
    rtol, atol, share = output.defaults
    keys: dict[str, Any] = {}
    if output.is_real() and output.rtol > rtol:
        keys["rtol"] = rtol = output.rtol
    default_atol = min(atol, share * size_of(wide)) if share else 0.0
    if output.atol > default_atol and (output.is_real() or output.atol >= 1):
        keys["atol"] = output.atol
    if share:
        exact = wide.astype(np.float64)
        errors = np.abs(plain.astype(np.float64) - exact)
        errors = errors[np.isfinite(errors) & (ROUNDING_FACTOR * errors > atol + rtol * np.abs(exact))]
        needed = min(ROUNDING_FACTOR * float(errors.max(initial=0)), LARGEST_SHARE * size_of(exact))
        if needed > max(output.atol, atol):
            keys["atol"] = float(f"{needed:.2g}")
    return keys
