"""Reading a user's own texture."""

from typing import Any

import numpy as np
import OpenImageIO as oiio
from numpy.typing import NDArray

from ...effects.parameters import Image, check_texture_size
from ...errors import UserError


def read_texture(path: str, parameter: Image) -> NDArray[np.float32]:
    """What the effect reads of it, in three channels, with row 0 at the bottom."""
    options = oiio.ImageSpec()
    options.attribute("oiio:UnassociatedAlpha", 1)
    image = oiio.ImageBuf(path, 0, 0, options)
    check_texture_size(path, image.spec().width, image.spec().height)
    texels: Any = image.get_pixels(oiio.FLOAT)
    if image.has_error:
        raise UserError(f"Cannot read the texture {path}: {image.geterror().splitlines()[0]}")
    count = texels.shape[2]
    colour = texels[..., [0, 1, 2] if count > 2 else [0, 0, 0]]
    alpha = texels[..., -1] if count in (2, 4) else np.ones(texels.shape[:2], np.float32)
    return parameter.texels(path, np.dstack([colour, alpha])[::-1])
