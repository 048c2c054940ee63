"""Calls the references that take the kernel's own inputs: tests/assets/golden.py, and msopst's expect functions."""
import inspect
import random
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, Callable, Optional

import numpy as np

from case_data import WIDER, Case, Declined, Parameter, Tensor, load_module

ShapeChanges = dict[tuple[int, ...], tuple[int, ...]]


def entry_for(table: dict[str, Any], operator: str) -> Any:
    """The table's entry for the operator, whose name it spells with underscores, or else its only one."""
    entries = {key.replace("_", "").lower(): value for key, value in table.items() if not key.startswith("aclnn")}
    return entries.get(operator.lower(), next(iter(entries.values())) if len(entries) == 1 else None)


def kernel_function(module: ModuleType, table: str, method: str, operator: str) -> Optional[Callable[..., Any]]:
    """A module names it in a table of functions, or else in `__spec__`, a table of classes."""
    entry = entry_for(getattr(module, table, {}).get("kernel", {}), operator)
    function = getattr(module, entry) if isinstance(entry, str) else entry
    if function is None:
        spec = entry_for(getattr(module, "__spec__", None) if isinstance(module.__spec__, dict) else {}, operator)
        function = getattr(getattr(module, spec) if isinstance(spec, str) else spec, method, None)
    return function if callable(function) else None


def call_with_inputs(function: Callable[..., Any], case: Case, widened: bool) -> Any:
    """Tables write a scalar as () or as (1,), and a reference may take only the other form."""
    try:
        return call_once(function, case, widened, {})
    except (IndexError, TypeError, ValueError):
        changes: list[ShapeChanges] = [{(): (1,)}, {(1,): ()}]
        for change in changes:
            if any(tensor.shape in change for tensor in case.tensors()):
                with suppress(IndexError, TypeError, ValueError):
                    return call_once(function, case, widened, change)
        raise


def call_once(function: Callable[..., Any], case: Case, widened: bool, shapes: ShapeChanges) -> Any:
    def values(tensor: Tensor) -> np.ndarray:
        array = tensor.as_numpy(widened)
        return array.reshape(shapes.get(array.shape, array.shape))

    def dtype(tensor: Tensor) -> str:
        return WIDER.get(tensor.dtype, tensor.dtype) if widened else tensor.dtype

    keywords = {"short_soc_version": case.soc, "full_soc_version": case.soc, "testcase_name": case.name}
    facts: dict[str, Callable[[Tensor], Any]] = {
        "dtypes": dtype,
        "shapes": lambda tensor: tensor.shape,
        "ori_shapes": lambda tensor: tensor.shape,
        "formats": lambda tensor: tensor.format,
        "ori_formats": lambda tensor: tensor.format,
    }
    described: dict[str, Any] = {
        f"{side}_{fact}": tuple(parameter.each(read) for parameter in parameters)
        for side, parameters in (("input", case.inputs), ("output", case.outputs))
        for fact, read in facts.items()
    }
    inputs = [parameter.each(values) for parameter in case.inputs]
    declared = inspect.signature(function).parameters
    kinds = [each.kind for each in declared.values()]
    if inspect.Parameter.VAR_POSITIONAL not in kinds:
        while inputs and inputs[-1] is None and len(inputs) > kinds.count(inspect.Parameter.POSITIONAL_OR_KEYWORD):
            inputs.pop()
    given = {**keywords, **described, **case.attributes}
    if inspect.Parameter.VAR_KEYWORD not in kinds:
        given = {key: value for key, value in given.items() if key in declared}
    return function(*inputs, **given)


def prepare_inputs(case: Case, golden: Path) -> None:
    """input.py makes random inputs valid. Values that an example lists are valid already."""
    if any(tensor.listed and tensor.size > 1 for tensor in case.tensors()):
        return
    hook = None
    for file in (golden.with_name("input.py"), golden.with_name("inputs.py"), golden):
        if hook is None and file.is_file():
            hook = kernel_function(load_module(str(file)), "__input__", "customize_inputs", case.operator)
    # It often draws its own random values, and a case must be the same in each run.
    random.seed(0)
    np.random.seed(0)
    if "torch" in sys.modules:
        sys.modules["torch"].manual_seed(0)
    returned = call_with_inputs(hook, case, False) if hook else None
    for parameter, values in zip(case.inputs, returned if isinstance(returned, (list, tuple)) else [returned]):
        for tensor, new in zip(parameter.tensors, values if parameter.is_list and values else [values]):
            if new is not None and not tensor.replace(new):
                case.doubt = f"the project's input function gives {tensor.name} a different shape"


def prepare_golden(case: Case) -> Callable[[Case, bool], Any]:
    file = case.reference["file"]
    golden = kernel_function(load_module(file), "__golden__", "golden", case.operator)
    if golden is None:
        raise Declined(f"{Path(file).name} has no function for the kernel of {case.operator}")
    prepare_inputs(case, Path(file))
    return partial(call_with_inputs, golden)


def prepare_expect_function(case: Case) -> Callable[[Case, bool], Any]:
    function = getattr(load_module(case.reference["file"]), case.reference["name"])

    def call(each: Case, widened: bool) -> Any:
        def described(parameter: Parameter) -> Any:
            return parameter.each(lambda tensor: {
                "value": tensor.as_numpy(widened) if parameter.is_input else None,
                "shape": list(tensor.shape),
                "dtype": WIDER.get(tensor.dtype, tensor.dtype) if widened else tensor.dtype,
                "format": tensor.format,
            })

        # It takes the inputs, the outputs and the attributes, by name or else in that order.
        given = {parameter.name: described(parameter) for parameter in each.inputs + each.outputs}
        given.update(each.attributes)
        names = list(inspect.signature(function).parameters)
        if all(name in given for name in names):
            return function(**{name: given[name] for name in names})
        return function(*list(given.values())[:len(names)])

    return call
