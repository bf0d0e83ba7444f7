"""The kits that ship with the package."""

from pathlib import Path

HOME = Path(__file__).parents[1] / "kits"
KITS = ("fastdraw", "metatoy", "ki")

EXAMPLES = HOME / "rosters"
