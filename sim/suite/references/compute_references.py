"""Computes the expected outputs of a project's cases with the references that the project ships.

It reads jobs.json from the folder that it is given. For each job it leaves there the .npy files of the expected
outputs, those of the inputs that the reference changed, and NAME.result.json.
"""
import json
import sys
import traceback
import warnings
from pathlib import Path
from typing import Any, Callable

try:
    import numpy as np
except ImportError:
    sys.exit(86)

import atk_reference
import golden_reference
from case_data import Case, Declined, Tensor, as_arrays
from expectations import allowance, assign_outputs, fitted, grossly_differ, has_output_shapes

Reference = Callable[[Case, bool], Any]
KINDS: dict[str, Callable[[Case], Reference]] = {
    "golden": golden_reference.prepare_golden,
    "expect_function": golden_reference.prepare_expect_function,
    "atk": atk_reference.prepare,
}


def outputs_of(case: Case, reference: Reference, widened: bool) -> dict[Tensor, np.ndarray]:
    arrays = as_arrays(reference(case, widened))
    case.confirms_shapes = has_output_shapes(case, arrays)
    return assign_outputs(case, arrays)


def compute(case: Case, folder: Path, result: dict[str, Any]) -> None:
    """The reference runs in the case's dtypes and in wider ones. The second is the more exact, and their difference
    shows how much rounding matters."""
    reference = KINDS[case.reference["kind"]](case)
    for tensor in case.tensors():
        if tensor.changed:
            result["inputs"][tensor.name] = save(folder, f"{case.name}.{tensor.name}.npy", tensor.values)
    attempts: list[dict[Tensor, np.ndarray]] = []
    errors: list[Exception] = []
    for widened in (False, True):
        try:
            attempts.append(outputs_of(case, reference, widened))
        except Exception as error:
            errors.append(error)
    if not attempts:
        raise errors[0]
    for output, plain in attempts[0].items():
        wide = attempts[-1].get(output, plain)
        if grossly_differ(plain, wide, output):
            # Either it depends on the dtype's bits, and the plain result is the right one, or it is random.
            if grossly_differ(plain, outputs_of(case, reference, False)[output], output):
                raise Declined("the reference gives different values each time")
            wide = plain
        result["outputs"][output.name] = {
            "expect": save(folder, f"{case.name}.{output.name}.expected.npy", fitted(wide, output)),
            **allowance(plain, wide, output),
        }
    if not attempts[0]:
        raise Declined("the reference returns nothing that has an output's size and kind")


def save(folder: Path, name: str, values: Any) -> str:
    np.save(folder / name, values)
    return name


def describe(error: BaseException, file: str) -> str:
    if isinstance(error, Declined):
        return str(error)
    if isinstance(error, ModuleNotFoundError):
        return f"the reference needs the Python module {error.name}"
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    place = f" at {Path(file).name}:{lines[-1]}" if lines else ""
    text = str(error).partition("\n")[0][:200]
    return f"the reference raised {type(error).__name__}{place}: {text}"


def main() -> None:
    folder = Path(sys.argv[1])
    warnings.simplefilter("ignore")
    np.seterr(all="ignore")
    for job in json.loads((folder / "jobs.json").read_text(encoding="utf-8")):
        case = Case(job, folder)
        result: dict[str, Any] = {"inputs": {}, "outputs": {}, "problem": "", "unfit": False}
        try:
            compute(case, folder, result)
        except (Exception, SystemExit) as error:
            result.update(outputs={}, problem=describe(error, case.reference["file"]), unfit=case.unfit)
            if not isinstance(error, (Declined, ModuleNotFoundError)):
                case.doubt = "the reference refused the inputs too"
        result.update(doubt=case.doubt, confirms_shapes=case.confirms_shapes)
        (folder / f"{case.name}.result.json").write_text(json.dumps(result), encoding="utf-8")


if __name__ == "__main__":
    main()
