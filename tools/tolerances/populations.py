"""Seeded families of results for measuring the default tolerances: right ones, rounded at each step, and wrong ones."""
from typing import Any, Callable, Dict, Iterator, NamedTuple, Tuple

import numpy as np

Array = Any
Rounding = Callable[[Array], Array]
# From a generator, a rounding and a shape to the exact result, and the result with each step rounded.
Family = Callable[[Any, Rounding, Tuple[int, int]], Tuple[Array, Array]]


class Sample(NamedTuple):
    kind: str
    right: bool
    expected: Array
    actual: Array


def to_bfloat16(values: Array) -> Array:
    bits = np.asarray(values, np.float32).view(np.uint32)
    return ((bits + 0x7fff + (bits >> 16 & 1)) & 0xffff0000).astype(np.uint32).view(np.float32).astype(np.float64)


def to_float(values: Array) -> Array:
    return np.asarray(values, np.float32).astype(np.float64)


def to_half(values: Array) -> Array:
    return np.asarray(values, np.float16).astype(np.float64)


# How each dtype is stored, and how its steps are rounded. The vector unit computes bfloat16 in float.
DTYPES = {"half": (to_half, to_half), "bfloat16": (to_bfloat16, to_float), "float": (to_float, to_float)}


def total(rng: Any, r: Rounding, x: Array) -> Array:
    """Sums the last axis in one of three orders: as a tree, in 16 lanes and then as a tree, or in float."""
    order = rng.integers(3)
    if order == 2:
        return r(x.astype(np.float32).sum(-1))
    if order == 1 and x.shape[-1] > 16:
        parts = np.split(x, x.shape[-1] // 16, -1)
        x = parts[0]
        for part in parts[1:]:
            x = r(x + part)
    while x.shape[-1] > 1:
        x = r(x[..., ::2] + x[..., 1::2])
    return x[..., 0]


def sums(rng: Any, r: Rounding, shape: Tuple[int, int]) -> Tuple[Array, Array]:
    x = r(rng.uniform(rng.choice([-1, 0]), 1, (*shape, 64)) * 10.0 ** rng.integers(-4, 2))
    return x.sum(-1), total(rng, r, x)


def single_sums(rng: Any, r: Rounding, shape: Tuple[int, int]) -> Tuple[Array, Array]:
    x = r(rng.uniform(rng.choice([-1, 0]), 1, (1, 1, 256)))
    scale = 2.0 ** rng.choice([0, -8, -14])
    return x.sum(-1) * scale, r(total(rng, r, x) * scale)


def softmaxes(rng: Any, r: Rounding, shape: Tuple[int, int]) -> Tuple[Array, Array]:
    x = r(rng.uniform(-1, 1, (4, rng.choice([64, 256, 1024]))) * rng.choice([1, 4, 10]))
    if rng.integers(2):
        x[:, rng.integers(8, x.shape[1]):] = -np.inf
    shifted = x - x.max(-1, keepdims=True)
    powers = r(np.exp(r(shifted)))
    exact = np.exp(shifted) / np.exp(shifted).sum(-1, keepdims=True)
    return exact, r(powers / total(rng, r, powers)[:, None])


def norms(rng: Any, r: Rounding, shape: Tuple[int, int]) -> Tuple[Array, Array]:
    x = r(rng.uniform(-1, 1, shape))
    gamma = r(rng.uniform(-1, 1, shape[1]) * 10.0 ** rng.integers(-4, 1))
    centred = r(x - r(total(rng, r, x) / shape[1])[:, None])
    deviation = r(np.sqrt(r(total(rng, r, r(centred * centred)) / shape[1])))[:, None]
    return (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True) * gamma, r(r(centred / deviation) * gamma)


def matmuls(rng: Any, r: Rounding, shape: Tuple[int, int]) -> Tuple[Array, Array]:
    depth = rng.choice([64, 512])
    a = r(rng.uniform(-1, 1, (shape[0], depth)) * 10.0 ** rng.integers(-4, 2))
    b = r(rng.uniform(-1, 1, (depth, shape[1])))
    result = np.zeros(shape)
    for k in range(0, depth, 16):
        result = to_float(result + a[:, k:k + 16] @ b[k:k + 16])
    least = rng.choice([-np.inf, 0])
    return np.maximum(a @ b, least), r(np.maximum(result, least))


def activations(rng: Any, r: Rounding, shape: Tuple[int, int]) -> Tuple[Array, Array]:
    x = r(rng.uniform(-1, 1, shape) * rng.choice([0.02, 0.2, 1, 5]))
    power = r(np.exp(r(2 * x)))
    inner = 0.7978845608 * (2 * x + 0.044715 * (2 * x) ** 3)
    exact, rounded = [(np.tanh(x), r(r(power - 1) / r(power + 1))),
                      (x / (1 + np.exp(-x)), r(x / r(1 + r(np.exp(-x))))),
                      (2 * x / (1 + np.exp(-2 * inner)), r(x * r(1 + r(np.tanh(r(inner)))))),
                      (np.log1p(np.exp(2 * x)), r(np.log(r(1 + power)))),
                      (np.where(x > 0, x, np.expm1(x)), np.where(x > 0, x, r(r(np.exp(x)) - 1)))][rng.integers(5)]
    return exact, rounded


def differences(rng: Any, r: Rounding, shape: Tuple[int, int]) -> Tuple[Array, Array]:
    """The results are 3 to 300 units in the last place of the operands, or zero."""
    gap = (2.0 ** -10 if r(1 + 2.0 ** -12) == 1 else 2.0 ** -23) * rng.choice([3, 30, 300])
    x, y = r(rng.uniform(rng.choice([-1, 0.5]), 1, (2, *shape)))
    small = r(rng.uniform(-gap, gap, shape))
    near, level = r(x * y + small), r(0.7 + small)
    exact, rounded = [(x * y - near, r(r(x * y) - near)),
                      (small, r(r(x + small) - x)),
                      (level - level.mean(-1, keepdims=True), r(level - r(level.mean(-1, keepdims=True)))),
                      (x / 3 * 3 - x, r(r(r(x / 3) * 3) - x)),
                      (0 * x, r(r(r(x + y) - y) - x))][rng.integers(5)]
    return exact, rounded


def mixed_scales(rng: Any, r: Rounding, shape: Tuple[int, int]) -> Tuple[Array, Array]:
    """Small values beside large rows, one outlier, or masked positions."""
    x, y = r(rng.uniform(-1, 1, (2, *shape)))
    scale = np.full(shape, 2.0 ** -13 if r(1 + 2.0 ** -12) == 1 else 2.0 ** -20)
    layout = rng.integers(3)
    if layout == 0:
        scale[:-1:2] = 64
    elif layout == 1:
        scale[:, 0] = 8192
    masked = (layout == 2) & (np.arange(shape[1]) < rng.uniform(0.1, 0.8) * shape[1])
    return np.where(masked, -1e4, (x * y + x) * scale), r(np.where(masked, -1e4, r(r(x * y) + x) * scale))


FAMILIES: Dict[str, Family] = {
    "sums": sums, "sums of one element": single_sums, "softmaxes": softmaxes, "norms": norms, "matmuls": matmuls,
    "activations": activations, "differences": differences, "mixed scales": mixed_scales}


def faults(rng: Any, good: Array, spared: Array) -> Iterator[Tuple[str, Array]]:
    """What wrong kernels give. The spared elements stay right."""
    tail = np.arange(good.size).reshape(good.shape) >= good.size - rng.choice([3, 8, 16, 24])
    wrong = {"zeros": 0 * good, "scale of 2": 2 * good, "scale of 1.1": 1.1 * good, "scale of 0.97": 0.97 * good}
    if good.size > 1:
        wrong.update({"a constant": np.full(good.shape, good[~spared].mean()), "zeros in a tail": good * ~tail,
                      "shifted by one": np.roll(np.where(spared, 0, good), 1)})
    for kind, values in wrong.items():
        yield kind, np.where(spared, good, values)


def samples(dtype: str, seed: int, count: int) -> Iterator[Sample]:
    """`count` right results of each family, and the faults of every fourth."""
    store, step = DTYPES[dtype]
    rng = np.random.default_rng(seed)
    for name, family in FAMILIES.items():
        for index in range(count):
            columns = int(rng.choice([8, 16, 32, 64, 256, 1024]))
            exact, rounded = family(rng, step, (max(int(rng.choice([128, 2048])) // columns, 2), columns))
            expected, good = store(exact), store(rounded)
            yield Sample(name, True, expected, good)
            if index % 4 != 0 or np.abs(exact).max() < 1e-14:
                continue
            spared = (np.abs(exact) > 1e-3) & (family is mixed_scales)
            for kind, values in faults(rng, good, spared):
                if (store(values) != good).any():
                    yield Sample(kind, False, expected, store(values))
