"""Reading photos as cameras, phones and scanners save them."""

from __future__ import annotations

from pathlib import Path
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from ai_maze.storage.errors import UserError

LARGEST_FILE_MB = 100


def read_photo(path: Path) -> NDArray[np.uint8]:
    """The photo as 8-bit BGR, turned upright by its EXIF tag, or a UserError that names it."""
    # Python reads the bytes, because OpenCV cannot open a non-ASCII path on Windows.
    try:
        if path.stat().st_size > LARGEST_FILE_MB * 1_000_000:
            raise UserError(f"{path} is over {LARGEST_FILE_MB} MB, too large for a photo.")
        encoded = np.frombuffer(path.read_bytes(), np.uint8)
        photo = cv2.imdecode(encoded, cv2.IMREAD_COLOR)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    except cv2.error:  # An empty file, or a header that claims billions of pixels.
        photo = None
    if photo is None:
        raise UserError(f"{path} is not a picture that can be read. Use a JPEG or a PNG.")
    return cast("NDArray[np.uint8]", photo)
