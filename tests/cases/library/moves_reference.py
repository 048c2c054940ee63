"""What the entry of moves.cpp that `call` names should give."""
import numpy as np


def joined(*parts):
    return np.concatenate([np.ravel(part).astype(np.float64) for part in parts])


def broadcasts(x):
    return {"out": joined(x[:281].repeat(32), x[:281].repeat(5), x[:3].repeat(1001), x[:7], np.tile(x, 9), [x[0]] * 9)}


def filters(x, mask):
    def flags(values, pitch):
        return values[:5 * pitch].reshape(5, pitch)[:, :208] != 0

    x, bits = x.reshape(5, 208), np.unpackbits(mask, bitorder="little")
    return {"out": joined(np.where(flags(mask, 224), 9, x), np.where(flags(mask.view(np.int16), 208), x, 9),
                          np.where(flags(mask.view(np.int32), 224), x, 9), flags(mask, 224) * x * 2,
                          flags(mask, 208) * x * 2, flags(bits, 208) * x * 2, flags(bits, 256) * x * 2)}


def quantisation(x):
    x = x.astype(np.float16)
    scale, offset, x = np.resize(x[96:192], 2000), np.resize(x[192:288], 2000), x[:2000]
    results = joined(x * np.float16(20) + np.float16(0.5), x * scale + np.float16(3), x * scale + offset)
    return {"out": np.clip(np.rint(results), -128, 127)}


def dequantisation(x, scales):
    rows = x.reshape(7, 72)[:, :70]
    return {"floats": joined(rows * scales[:70], x.reshape(-1, 24) * scales[:24]), "brains": joined(rows * 0.75),
            "halves": joined(rows * scales[:140:2])}


def antiquantisation(x, terms):
    offset, scale = terms.astype(np.float64).reshape(2, 256)
    nibbles = np.stack([x << 4 >> 4, x >> 4], 1).ravel()[:2560]
    return {"out": joined((x.reshape(2, 10, 128) + offset.reshape(2, 1, 128)) * scale.reshape(2, 1, 128),
                          (x.reshape(40, 64) + offset[:40, None]) * scale[:40, None], x.reshape(20, 128) * scale[:128],
                          (x + 2.0) * 0.5, nibbles * 0.5)}


def sorting(x):
    def best(rows, k, sign=-1):
        order = np.argsort(sign * rows, kind="stable")[..., :k]
        return np.take_along_axis(rows, order, -1), order

    everything, merged = best(x, 672), best(x[:64], 64)
    taken = 1 + min(np.flatnonzero(merged[1] < 32)[-1], np.flatnonzero(merged[1] >= 32)[-1])
    largest, smallest = best(x.reshape(3, 224)[:, :201], 19), best(x.reshape(3, 224), 19, 1)
    largest[1][1] = 201
    small = best(x.reshape(21, 32)[:, :30], 3, 1)
    return {"values": joined(everything[0], merged[0][:32], largest[0], smallest[0], small[0]),
            "indices": joined(everything[1] + 1000, merged[1][:32] + 1000, taken, largest[1], smallest[1] + 1000,
                              small[1])}


def from_nz(x, *shape):
    *outer, rows, columns = shape
    return x[:np.prod(shape)].reshape(*outer, columns // 16, rows, 16).swapaxes(-3, -2).reshape(shape)


def to_nz(x):
    return x.reshape(*x.shape[:-1], -1, 16).swapaxes(-3, -2)


def reshaping(x):
    wide = x[:9 * 48].reshape(9, 48)
    heads, split = from_nz(x, 2, 3, 16, 32), from_nz(x, 2, 16, 96).reshape(2, 16, 3, 32).swapaxes(1, 2)
    merged = heads.swapaxes(1, 2).reshape(2, 16, 96)
    apart = np.zeros((2, 3, 16, 32))
    apart[..., :20] = from_nz(x, 2, 16, 64)[..., :60].reshape(2, 16, 3, 20).swapaxes(1, 2)
    together = np.zeros((2, 16, 64))
    together[..., :60] = heads[..., :20].swapaxes(1, 2).reshape(2, 16, 60)
    return {"out": joined(np.pad(x[:48 * 27].reshape(48, 27), ((0, 0), (2, 3)), constant_values=-5),
                          np.pad(wide[:, :27], ((0, 0), (0, 21)), constant_values=4), wide[:, :45],
                          x[:32 * 48].reshape(32, 48).T, x[:48 * 16].reshape(48, 16).T,
                          heads.swapaxes(1, 2), to_nz(split), split, merged, to_nz(merged),
                          to_nz(from_nz(x, 1, 16, 16, 32).swapaxes(1, 2)),
                          to_nz(apart), apart, together, to_nz(together))}


def formats(x):
    padded = np.pad(x.reshape(3, 19, 2, 6), ((0, 13), (0, 13), (0, 0), (0, 0))).reshape(16, 2, 16, 2, 6)
    return {"out": joined(padded[:3].transpose(0, 3, 1, 4, 2), x, padded.transpose(3, 1, 4, 0, 2), x)}


def reference(call, **inputs):
    return globals()[call](**inputs)
