"""What the entries of this folder should give."""
import numpy as np


def three_products(a, b):
    return {"c": np.stack([a @ b.T, a.T @ b, a.T @ b.T])}


def other_loads(a, b):
    return {"c": np.stack([a @ b.T] * 3 + [a @ b])}


def scaled(a, a_scales, b, b_scales):
    return {"c": (a * np.repeat(a_scales, 32, axis=1)) @ (b * np.repeat(b_scales, 32, axis=1)).T}


def results(a, b):
    c = a @ b.T
    return {"columns": c.T} | {f"in_{name}": c / 2 for name in ("float", "half", "bfloat16", "fp8", "hifloat8")}


def on_grid(x, fraction_bits, lowest_exponent, rounding):
    step = 2.0 ** (np.maximum(np.floor(np.log2(np.abs(x) + 1e-30)), lowest_exponent) - fraction_bits)
    return rounding(x / step) * step


def casts(x, brain):
    """HiFloat8 has three bits of fraction for exponents within 3 of zero, and two within 7."""
    tapered = np.where(x < 16, 3, 2)
    return {"e4m3": on_grid(x, 3, -6, np.rint), "e5m2": on_grid(x, 2, -14, np.rint),
            "hifloat8": on_grid(x, tapered, -3, lambda steps: np.floor(steps + 0.5)),
            "e2m1": on_grid(brain, 1, 0, np.rint), "e1m2": on_grid(brain, 2, 0, np.trunc)}


def transposed_b(a, b):
    return {"c": a @ b.T}


def with_itself(a):
    return transposed_b(a, a)


def corners(a, b):
    return {"c": a[24:] @ b[40:].T}


def windows(x):
    y = x[3:, 2:].copy()
    y[1, 2] *= 2
    return {"y": y}


def batched(a, b, bias, scales):
    """A scale is the lower half of its word."""
    return {"c": (a.transpose(1, 0, 2) @ b + bias) * scales[:, None, :, 0]}


def scales_by_pairs(a, a_scales, b, b_scales):
    a_scales, b_scales = (pairs.transpose(1, 0, 2).reshape(32, 4) for pairs in (a_scales, b_scales))
    return scaled(a, a_scales, b, b_scales)


def image(a, b):
    patches = np.lib.stride_tricks.sliding_window_view(a[:, 1:7], (3, 3), axis=(0, 1))
    return {"c": np.einsum("hwcyx,yxcn->nhw", patches, b)}


def convolved(a, b, scales):
    pixels = np.pad(a[[0, 1, 3, 4], :4], [(0, 0), (0, 0), (0, 4)], constant_values=1)
    framed = np.pad(pixels, [(1, 1), (1, 1), (0, 0)], constant_values=2)
    patches = np.lib.stride_tricks.sliding_window_view(framed, (3, 3), axis=(0, 1))
    return {"c": np.maximum(np.einsum("hwcyx,nyxc->hwn", patches, b), 0) * scales[:, 0]}


def plain(a, b):
    return {"c": a @ b}


def in_columns(a, b):
    return {"c": (a @ b).T}


def second_half(x, y):
    return {"y": np.stack([y[0], x])}


def reference(gives, **inputs):
    return globals()[gives](**{name: values.astype(np.float64) for name, values in inputs.items()})
