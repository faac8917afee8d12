"""matplotlib's GIF writer, with a palette that keeps the colours of thin lines."""

from typing import Any

import numpy as np
import PIL.Image
from matplotlib.animation import PillowWriter

_COMMON, _RARE = 176, 80  # of a GIF's 256 colours
_TOLERANCE = 12  # of 255, in any channel


class GifWriter(PillowWriter):
    """Pillow's own palette is spent on the shading, and would turn a short red line orange."""

    _frames: list[PIL.Image.Image]

    def grab_frame(self, **savefig_kwargs: Any) -> None:
        super().grab_frame(**savefig_kwargs)
        self._frames.append(paletted(self._frames.pop().convert("RGB")))


def paletted(picture: PIL.Image.Image) -> PIL.Image.Image:
    """The pixels that the common colours do not suit get colours of their own."""
    common, pixels = picture.quantize(_COMMON), np.asarray(picture)
    errors = np.abs(np.asarray(common.convert("RGB"), np.int16) - pixels)
    if not (is_off := errors.max(axis=2) > _TOLERANCE).any():
        return common
    rare = PIL.Image.fromarray(pixels[is_off][None]).quantize(_RARE, PIL.Image.Quantize.MAXCOVERAGE)
    palette, codes = common.getpalette() or [], np.array(common)
    codes[is_off] = np.asarray(rare)[0] + len(palette) // 3
    both = PIL.Image.fromarray(codes)
    both.putpalette(palette + (rare.getpalette() or []))
    return both
