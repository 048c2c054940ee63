"""As much of the vendor's test kit ATK as a project's executor needs to compute on the CPU."""
import ast
import importlib.abc
import importlib.machinery
import re
import sys
from types import ModuleType
from typing import Any, Callable, Optional

registered: dict[str, Any] = {}


class InputDataset:
    def __init__(self) -> None:
        self.args: list[Any] = []
        self.kwargs: dict[str, Any] = {}


class BaseApi:
    device = name = backend = "cpu"
    device_id = 0
    output = None
    api_name = ""

    def __init__(self, task_result: Any) -> None:
        self.task_result = task_result
        self.api_name = task_result.case_config.name

    def init_by_input_data(self, input_data: InputDataset) -> None:
        pass


class AnythingType(type):
    def __getattr__(cls, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return Anything


class Anything(metaclass=AnythingType):
    """Stands for the loggers, decorators and device types, which a computation on the CPU does not depend on."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        pass

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self

    def __getattr__(self, name: str) -> Any:
        return getattr(Anything, name)


def register(name: str) -> Callable[[Any], Any]:
    def add(executor: Any) -> Any:
        registered[name] = executor
        return executor

    return add


KNOWN = {"register": register, "InputDataset": InputDataset, "BaseApi": BaseApi, "FunctionApi": BaseApi}


class StandInModule(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return KNOWN.get(name, Anything)


class StandInImporter(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(self, name: str, path: Any, target: Any = None) -> Optional[importlib.machinery.ModuleSpec]:
        ours = name.partition(".")[0] in ("atk", "torch_npu", "torchair")
        return importlib.machinery.ModuleSpec(name, self, is_package=True) if ours else None

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> ModuleType:
        return StandInModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def install() -> None:
    if not any(isinstance(each, StandInImporter) for each in sys.meta_path):
        sys.meta_path.insert(0, StandInImporter())


def changes_inputs(source: str) -> bool:
    """Whether the class that calls the device assigns to the case's arguments. It cannot run here."""
    return any(
        re.search(r"input_data\.(kw)?args\[[^]]*\](\[[^]]*\])* = ", ast.unparse(node))
        for node in ast.parse(source.lstrip("\ufeff")).body
        if isinstance(node, ast.ClassDef) and "AclnnBaseApi" in map(ast.unparse, node.bases)
    )
