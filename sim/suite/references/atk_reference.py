"""Calls the reference of an ATK case: the project's executor, or else the function of PyTorch that the case names."""
import copy
import random
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Callable

import numpy as np

import atk_stand_in
from case_data import WIDER, Case, Declined, Tensor, as_array, load_module, plain


def to_torch(tensor: Tensor, widened: bool) -> Any:
    import torch

    values = torch.from_numpy(np.array(tensor.values))
    if tensor.dtype not in WIDER:
        return values
    return values.to(getattr(torch, WIDER[tensor.dtype] if widened else tensor.dtype))


def arguments_of(case: Case, widened: bool) -> atk_stand_in.InputDataset:
    inputs = {parameter.name: parameter for parameter in case.inputs}
    data = atk_stand_in.InputDataset()
    for argument in case.reference["arguments"]:
        value = plain(argument["value"])
        if argument["input"] and value is None:
            value = inputs[argument["input"]].each(lambda tensor: to_torch(tensor, widened))
            if isinstance(value, list) != argument["list"]:
                value = [value] if argument["list"] else value[0]
        if argument["name"]:
            data.kwargs[argument["name"]] = value
        else:
            data.args.append(value)
    return data


def values_of(case: Case, data: atk_stand_in.InputDataset) -> list[Any]:
    unnamed = iter(data.args)
    names = [argument["name"] for argument in case.reference["arguments"]]
    return [data.kwargs.get(name) if name else next(unnamed, None) for name in names]


def adopt_inputs(case: Case, before: list[Any], after: list[Any]) -> None:
    """An executor's first step often makes the random inputs valid. The kernel must get the same ones."""
    inputs = {parameter.name: parameter for parameter in case.inputs}
    for argument, old, new in zip(case.reference["arguments"], before, after):
        if argument["input"] and argument["value"] is None:
            tensors = inputs[argument["input"]].tensors
            members = new if isinstance(new, (list, tuple)) else [new]
            fits = len(members) == len(tensors) and all(
                member is not None and tensor.replace(member) for tensor, member in zip(tensors, members))
        elif old is None or new is None or isinstance(old, str):
            fits = old == new if isinstance(new, str) else old is new
        else:
            fits = np.array_equal(as_array(old).ravel(), as_array(new).ravel())
        if not fits:
            case.unfit = True
            raise Declined(f"its executor replaces {argument['name'] or 'an argument'} before the call")


def torch_function(name: str) -> Callable[..., Any]:
    import torch

    function: Any = torch
    for part in name.split(".")[1:]:
        function = getattr(function, part, None)
    if not callable(function) or isinstance(function, type):
        raise Declined(f"it has no executor, and PyTorch has no function {name}")
    return function  # type: ignore[no-any-return]


def call_torch(name: str, data: atk_stand_in.InputDataset) -> Any:
    try:
        return torch_function(name)(*data.args, **data.kwargs)
    except TypeError:
        return torch_function(name)(*data.args, *data.kwargs.values())


def seed_generators() -> None:
    import torch

    torch.set_num_threads(1)
    torch.manual_seed(1)
    random.seed(1)
    np.random.seed(1)


def prepare(case: Case) -> Callable[[Case, bool], Any]:
    reference = case.reference
    file, function = reference["file"], reference["torch_function"]
    source = Path(file).read_text(errors="replace") if file else ""
    if "def init_by_input_data" in source:
        case.doubt = "its executor, which may have made the inputs valid, did not run"
    seed_generators()
    atk_stand_in.install()
    if not file:
        if reference["name"] not in ("function", "tensor", "method"):
            case.doubt = f"the project does not contain its executor {reference['name']}"
        return lambda each, widened: call_torch(function, arguments_of(each, widened))

    load_module(file)
    number = case.name.rpartition(".")[2]
    config = SimpleNamespace(id=int(number) if number.isdigit() else 0, name=function, inputs=[], outputs=None)
    executor = atk_stand_in.registered[reference["name"]](SimpleNamespace(case_config=config, output_info_list=[]))
    data = arguments_of(case, False)
    before = copy.deepcopy(values_of(case, data))
    executor.init_by_input_data(data)
    adopt_inputs(case, before, values_of(case, data))
    case.doubt = "its executor changes the inputs for the device" if atk_stand_in.changes_inputs(source) else ""

    def call(each: Case, widened: bool) -> Any:
        given = arguments_of(each, True) if widened else copy.deepcopy(data)
        given.kwargs = {**data.kwargs, **given.kwargs}
        returned = executor(given, with_output=True)
        if returned is not None:
            return returned
        # It has changed its arguments in place.
        values = zip(reference["arguments"], values_of(each, given))
        by_input = {argument["input"]: value for argument, value in values}
        return [by_input.get(parameter.name) for parameter in each.outputs or each.inputs[:1]]

    return call
