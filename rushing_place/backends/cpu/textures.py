"""Reading a user's own texture."""

from typing import Any

import numpy as np
import OpenImageIO as oiio
from numpy.typing import NDArray

from ...effects.parameters import check_texture_size
from ...errors import UserError


def read_texture(path: str) -> NDArray[np.float32]:
    """Its own numbers in three channels, with row 0 at the bottom."""
    options = oiio.ImageSpec()
    options.attribute("oiio:UnassociatedAlpha", 1)
    image = oiio.ImageBuf(path, 0, 0, options)
    check_texture_size(path, image.spec().width, image.spec().height)
    texels: Any = image.get_pixels(oiio.FLOAT)
    if image.has_error:
        raise UserError(f"Cannot read the texture {path}: {image.geterror().splitlines()[0]}")
    return np.nan_to_num(texels[::-1, :, [0, 1, 2] if texels.shape[2] > 2 else [0, 0, 0]])
