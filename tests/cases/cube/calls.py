"""What the entries of this folder should give."""
import numpy as np


def nibbles(packed):
    """Signed, the low one first."""
    pairs = np.stack([packed % 16, packed // 16], axis=-1).reshape(len(packed), -1)
    return (pairs + 8) % 16 - 8


def strips(matrix, width):
    return np.concatenate([matrix[:, left:left + width].ravel() for left in range(0, matrix.shape[1], width)])


def products(a, at, b, bt, bias):
    return {"c": np.stack([a @ bt.T, a @ bt.T + at.T @ b, a @ b + bias]), "row": a[0] @ b}


def int4_products(a, at, b, bt, bias):
    return products(nibbles(a), nibbles(a).T, nibbles(b), nibbles(bt), bias)


def raw_products(a, bt, b, bias):
    return {"c": np.stack([a @ bt.T, a @ bt.T + a @ b, a @ b + bias, np.maximum(a @ np.full((48, 16), 2), 0)])}


def raw_scales(a, bt, scales):
    """The table holds the bits of 1 / 128."""
    return {"by_column": a @ bt.T / 128, "scaled": a @ bt.T / 8}


def inner_calls(a, bt, c):
    """A convolution load always transposes on its way to L0B."""
    return {"c": c + 3 * a @ bt.T + a.T @ bt + a @ bt}


def inner_results(a, bt, scales, clamped):
    c = a @ bt.T
    return {"scaled": np.stack([c / 128, c / 128, c / 16, c / 32]),
            "clamped": np.stack([np.maximum(c, 100), np.minimum(c, 100), c + 100])}


def inner_settings(a, bias):
    """The modes are bits 0, 1 and 5."""
    padded = np.vstack([np.full(16, 2), a[:15]])
    return {"c": np.stack([a @ a, padded @ a]) + bias[:16], "modes": np.array([35])}


def sparse_thrice(a, bt, indices):
    return {"c": 3 * sparse(a, bt, indices)["c"]}


def two_copies(a):
    return {"copies": np.stack([a, a])}


def hf32(a, bt):
    """The factors are 1 plus 1, 3, 2.5 and 0.5 halves of HF32's last place."""
    return {"c": 1 + np.array([[0, 2, 1, 0], [0, 1, 1, 0], [0.5, 1.5, 1.25, 0.25]]) / 2048}


def float_results(a, bt, twice):
    c = a @ bt.T
    return {"relu": np.maximum(c, 0), "narrow": c, "strips": strips(c, 16), "split": strips(c[:, :40], 8),
            "twice": twice + 2 * c, "through_l1": strips(c, 16), "older": c, "apart": strips(c, 16),
            "bytes": np.clip(np.rint(c * 32) + 100, 0, 255)}


def integer_results(a, bt):
    c = a @ bt.T
    scales = (0x3B000000 + (np.arange(48) << 20)).astype(np.uint32).view(np.float32)
    return {"scaled": c * (1228 / 4096), "by_column": np.maximum(c, 0) * scales,
            "shifted": np.clip(np.rint(c // 16 / 8) - 5, -128, 127),
            "merged": strips(np.clip(np.rint(c * scales), -128, 127), 32)}


def convolution(deep, shallow, bt):
    planes = [deep.reshape(7, 9, 16), shallow[:252].reshape(7, 9, 4)]
    padded = [np.pad(plane, ((2, 0), (1, 2), (0, 0)), constant_values=0.5) for plane in planes]
    windows = [np.concatenate([plane[y:y + 3:2, x:x + 3].ravel() for plane in padded])
               for y in range(7) for x in range(0, 10, 2)]
    return {"c": np.array(windows) @ bt.T}


def rarer_loads(a, bt, bias):
    right = np.concatenate([bt[16:], bt[:16], np.full((16, 16), 2)])
    return {"c": np.concatenate([a[16:32], a[48:]]) @ right.T + bias[:48]}


def sparse(a, bt, indices):
    picks = np.stack([indices // 4 ** place % 4 for place in range(4)], axis=-1).reshape(16, 32).astype(int)
    rows = np.arange(32) // 2 * 4 + np.minimum(picks + np.arange(32) % 2, 3)
    return {"c": np.stack([a[:, rows[column]] @ bt[column] for column in range(16)], axis=1)}


def to_ub(a, bt):
    c = a @ bt.T
    return {"relu": strips(np.maximum(c, 0), 16), "first_rows": c[0], "in_half": strips(c, 16)}


def plain(a, bt):
    return {"c": a @ bt.T}


def reference(gives, **inputs):
    return globals()[gives](**{name: values.astype(np.float64) for name, values in inputs.items()})
