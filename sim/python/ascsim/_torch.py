"""Puts a simulated operator under `torch.ops`."""
from typing import Any, Callable, Dict, Optional, Union

from ._calls import Operator
from ._errors import invalid

# PyTorch drops a library's operators when the library is collected.
_libraries: Dict[str, Any] = {}
_functions: Dict[str, Callable[..., Any]] = {}


def _schema_of(operator: Operator) -> str:
    """The OpDef's inputs and attributes, in its order, and its outputs."""
    parts = []
    written = 0
    for each in operator.parameters:
        if each["kind"] != "tensor":
            kind = each["type"]
        elif not each["input"]:
            continue
        else:
            kind = f"Tensor(a{written}!)" if each["output"] else "Tensor"
            kind += "[]" if each["list"] else ""
            written += each["output"]
        parts.append((kind, each["name"], each["optional"] or each["default"] is not None))
    # Only the last parameters may have defaults.
    last_required = max((index for index, (_, _, optional) in enumerate(parts) if not optional), default=-1)
    arguments = [f"{kind}{'?' if optional else ''} {name}{'=None' if index > last_required else ''}"
                 for index, (kind, name, optional) in enumerate(parts)]
    outputs = ["Tensor" for each in operator.parameters if each["output"] and not each["input"]]
    return f"({', '.join(arguments)}) -> ({', '.join(outputs)})"


def _returning_outputs(operator: Operator) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        outputs = operator(*args, **kwargs).outputs
        new = [outputs[each["name"]] for each in operator.parameters if each["output"] and not each["input"]]
        return None if not new else new[0] if len(new) == 1 else tuple(new)
    return call


def register(name: str, operator: Union[Operator, Callable[..., Any]], schema: Optional[str] = None) -> None:
    """Makes `torch.ops.NAMESPACE.NAME` call the operator, for a `name` such as "my_ops::scale_add".

    It takes the OpDef's inputs and attributes, and returns its outputs. For another signature, pass a function that
    calls the operator or a kernel, and its `schema`, such as "(Tensor x, float alpha) -> Tensor".
    """
    import torch

    namespace, _, short = name.replace(".", "::").partition("::")
    if not short:
        raise invalid(f"the name '{name}' needs a namespace, as in 'my_ops::{name}'")
    if isinstance(operator, Operator):
        schema = schema or _schema_of(operator)
    elif schema is None:
        raise invalid("a function needs its `schema`, such as '(Tensor x) -> Tensor'")
    key = f"{namespace}::{short}"
    if key not in _functions:
        if namespace not in _libraries:
            # Only PyTorch 2 can add to a namespace that an extension has defined.
            kind = "DEF" if torch.__version__.startswith("1.") else "FRAGMENT"
            _libraries[namespace] = torch.library.Library(namespace, kind)
        _libraries[namespace].define(short + schema[schema.index("("):])
        _libraries[namespace].impl(short, lambda *args, **kwargs: _functions[key](*args, **kwargs), "CPU")
    _functions[key] = _returning_outputs(operator) if isinstance(operator, Operator) else operator
