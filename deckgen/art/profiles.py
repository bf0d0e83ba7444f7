"""Applies the colour profile that a picture carries. Like a viewer, it passes over one that is broken."""

import io
from functools import lru_cache

from PIL import Image, ImageChops, ImageCms

_LEVELS = (0, 32, 96, 160, 255)


def to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """An image of any 8-bit mode as RGB, or as RGBA if it has transparency."""
    if image.mode == "CMYK":
        transform = _transform(profile, "CMYK") if profile else None
        return transform.apply(image) if transform else image.convert("RGB")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode != mode:
        image = image.convert(mode)
    if not profile:
        return image
    if curve := grey_curve(profile):
        alpha = range(256) if mode == "RGBA" else ()
        return image.point([*curve, *curve, *curve, *alpha])
    transform = _transform(profile, "RGB")
    if not transform or _changes_nothing(transform):
        return image
    converted = transform.apply(image.convert("RGB"))
    if mode == "RGBA":
        converted.putalpha(image.getchannel("A"))
    return converted


def grey_curve(profile: bytes) -> bytes | None:
    """The sRGB level for each of 256 greys, if this is a profile for greys."""
    transform = _transform(profile, "L")
    if not transform:
        return None
    return transform.apply(Image.frombytes("L", (256, 1), bytes(range(256)))).getchannel("G").tobytes()


@lru_cache(maxsize=32)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None if the profile is not for pictures of that mode."""
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        # The fast tables for greys are too coarse in the shadows.
        flags = ImageCms.Flags.NOOPTIMIZE if mode == "L" else ImageCms.Flags.NONE
        return ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB", flags=flags)
    except (OSError, ImageCms.PyCMSError):
        return None


def _changes_nothing(transform: ImageCms.ImageCmsTransform) -> bool:
    """Most profiles are sRGB, under many names, and applying one is slow."""
    colors = bytes(level for red in _LEVELS for green in _LEVELS for blue in _LEVELS for level in (red, green, blue))
    probe = Image.frombytes("RGB", (len(colors) // 3, 1), colors)
    return max(ImageChops.difference(probe, transform.apply(probe)).tobytes()) <= 2
