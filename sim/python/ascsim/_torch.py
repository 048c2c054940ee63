"""Puts a simulated operator under `torch.ops`."""
from typing import Any, Callable, Dict, Mapping, Optional, Union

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


def _calling_operator(operator: Operator, schema: Any, rename: Mapping[str, str]) -> Callable[..., Any]:
    """Arguments go by their names, since a binding often has another order than the OpDef."""
    own = [each["name"] for each in operator.parameters]
    names = {each.name: rename.get(each.name, each.name) for each in schema.arguments}
    for given, name in names.items():
        if name not in own:
            raise invalid(f"{operator.title} has no parameter '{name}'; it takes {', '.join(own)}. "
                          f"Give rename={{'{given}': ...}}, or register a function")
    returned = [each["name"] for each in operator.parameters if each["output"] and not each["input"]]
    if len(schema.returns) > len(returned):
        returned = [each["name"] for each in operator.parameters if each["output"]]
    if len(schema.returns) not in (0, len(returned)):
        raise invalid(f"the schema returns {len(schema.returns)} values, but {operator.title} has the outputs "
                      f"{', '.join(returned)}; register a function")

    def call(values: Dict[str, Any]) -> Any:
        outputs = operator(**{names[name]: value for name, value in values.items()}).outputs
        results = tuple(outputs[name] for name in returned[:len(schema.returns)])
        return None if not results else results[0] if len(results) == 1 else results
    return call


def _calling_function(function: Callable[..., Any], schema: Any) -> Callable[..., Any]:
    return lambda values: function(*(values[each.name] for each in schema.arguments if not each.kwarg_only),
                                   **{each.name: values[each.name] for each in schema.arguments if each.kwarg_only})


def register(name: str, operator: Union[Operator, Callable[..., Any]], schema: Optional[str] = None,
             rename: Optional[Mapping[str, str]] = None) -> None:
    """Makes `torch.ops.NAMESPACE.NAME` call the operator, for a `name` such as "my_ops::scale_add".

    It takes the OpDef's inputs and attributes, and returns its outputs. `schema` gives another signature, such as
    "(Tensor x, float a=1) -> Tensor", and `rename` the OpDef's names for its parameters: {"a": "alpha"}. A function
    that calls operators or kernels itself can be registered too, with a schema.
    """
    import torch

    namespace, _, short = name.replace(".", "::").partition("::")
    if not short:
        raise invalid(f"the name '{name}' needs a namespace, as in 'my_ops::{name}'")
    if isinstance(operator, Operator):
        schema = schema or _schema_of(operator)
    elif schema is None:
        raise invalid("a function needs its `schema`, such as '(Tensor x) -> Tensor'")
    definition = short + schema[max(schema.find("("), 0):]
    try:
        parsed = torch._C.parse_schema(definition)
    except RuntimeError as error:
        raise invalid(f"the schema of '{name}' cannot be read: {error}") from None
    function = (_calling_operator(operator, parsed, rename or {}) if isinstance(operator, Operator)
                else _calling_function(operator, parsed))

    def call(*args: Any, **kwargs: Any) -> Any:
        # PyTorch leaves out the arguments that have their default values.
        values = {each.name: kwargs.get(each.name, each.default_value) for each in parsed.arguments}
        return _functions[key]({**values, **dict(zip(values, args))})

    key = f"{namespace}::{parsed}"
    if key not in _functions:
        if namespace not in _libraries:
            # Only PyTorch 2 can add to a namespace that an extension has defined.
            kind = "DEF" if torch.__version__.startswith("1.") else "FRAGMENT"
            _libraries[namespace] = torch.library.Library(namespace, kind)
        try:
            _libraries[namespace].define(definition)
        except RuntimeError as error:
            raise invalid(f"'{name}' cannot be defined: {error}") from None
        _libraries[namespace].impl(short, call, "CPU")
    _functions[key] = function
