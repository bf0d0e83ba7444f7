"""Print-ready cards from TOML or a spreadsheet. The names in `__all__` are the public API."""

from importlib import import_module

# Not from `typing`: under `python -m`, this runs while a deck's folder is still on the path.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from typing import Any

    from card_data.common.errors import InputError, Problem
    from card_data.reading.schema import schema
    from deckgen.authoring.starter import new
    from deckgen.authoring.translation import translate
    from deckgen.exports.box.tuckbox import box
    from deckgen.exports.calibration import calibrate
    from deckgen.exports.exporting import export
    from deckgen.exports.pack.packing import pack
    from deckgen.exports.preview import preview
    from deckgen.fetching.saving import fetch
    from deckgen.pipeline.batch import Output, Result
    from deckgen.pipeline.building import build, check
    from deckgen.pipeline.options import Options
    from deckgen.pipeline.paper.offsets import save_offset

__all__ = [
    "InputError",
    "Options",
    "Output",
    "Problem",
    "Result",
    "box",
    "build",
    "calibrate",
    "check",
    "export",
    "fetch",
    "new",
    "pack",
    "preview",
    "save_offset",
    "schema",
    "translate",
]

# Each is imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "card_data.common.errors": ("InputError", "Problem"),
    "card_data.reading.schema": ("schema",),
    "deckgen.pipeline.batch": ("Output", "Result"),
    "deckgen.pipeline.building": ("build", "check"),
    "deckgen.exports.calibration": ("calibrate",),
    "deckgen.exports.preview": ("preview",),
    "deckgen.exports.exporting": ("export",),
    "deckgen.fetching.saving": ("fetch",),
    "deckgen.exports.pack.packing": ("pack",),
    "deckgen.pipeline.options": ("Options",),
    "deckgen.pipeline.paper.offsets": ("save_offset",),
    "deckgen.authoring.starter": ("new",),
    "deckgen.authoring.translation": ("translate",),
    "deckgen.exports.box.tuckbox": ("box",),
}


def __getattr__(name: str) -> "Any":
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"module 'deckgen' has no attribute {name!r}")
