"""A JSON value with arrays in it, as bytes that compress well. `view/wire.js` reads them.

    4 bytes   length of the header, little-endian
    header    JSON, in which an array is {"$": [type, length, offset, steps]}
    arrays    each as byte planes: all lowest bytes, then all next bytes, and so on

Integers are stored as differences, taken once at each distance in `steps`.
"""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats


@dataclass(frozen=True, eq=False)
class Packed:
    """`kind` is "u8", "i16", "i32", "f32", or "h64" for the high halves of float64s."""

    kind: str
    values: NDArray[Any]
    steps: tuple[int, ...] = ()


def six_digits(values: Floats) -> Packed:
    """Half the bytes of float64 with all of its range, which float32 would not have."""
    bits = np.ascontiguousarray(values, dtype="<f8").view("<u8")
    return Packed("h64", ((bits + (1 << 31)) >> 32).astype("<u4"))


def raw(content: bytes) -> Packed:
    return Packed("u8", np.frombuffer(content, np.uint8))


def pack(value: object) -> bytes:
    arrays = bytearray()

    def placeholder(item: object) -> object:
        if isinstance(item, np.generic):
            return item.item()
        if not isinstance(item, Packed):
            raise TypeError(f"A scene cannot hold {item!r}.")
        flat = np.ascontiguousarray(item.values).reshape(-1)
        for step in item.steps:
            flat = np.concatenate([flat[:step], flat[step:] - flat[:-step]])
        offset = len(arrays)
        arrays.extend(flat.view(np.uint8).reshape(-1, flat.itemsize).T.tobytes())
        return {"$": [item.kind, len(flat), offset, item.steps]}

    text = json.dumps(
        value, default=placeholder, separators=(",", ":"), ensure_ascii=False, allow_nan=False
    )
    header = text.encode(errors="replace")
    return b"".join([len(header).to_bytes(4, "little"), header, arrays])


def unpack_raw(content: bytes) -> Any:
    """A packed value whose arrays are all `raw`, with bytes in their places."""
    end = 4 + int.from_bytes(content[:4], "little")

    def with_bytes(item: dict[str, Any]) -> Any:
        if "$" not in item:
            return item
        _, length, offset, _ = item["$"]
        return content[end + offset : end + offset + length]

    return json.loads(content[4:end], object_hook=with_bytes)
