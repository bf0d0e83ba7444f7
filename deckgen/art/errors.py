"""What can be wrong with a picture."""

from card_data.common.errors import Mistake


class ArtError(Mistake):
    """A picture cannot be used."""

    kind = "art"


class NotFlatError(ValueError):
    """The SVG draws something that a face's shapes cannot."""


def not_a_picture() -> ArtError:
    return ArtError("It is not a PNG, JPEG, WebP, GIF, BMP or SVG picture.", "Save it as one of those.")


def undrawable() -> ArtError:
    return ArtError("This SVG cannot be drawn.", "Save it again as plain SVG, or as PNG.")
