"""The kits that ship with the package."""

from pathlib import Path

HOME = Path(__file__).parents[1] / "kits"
KITS = ("fastdraw", "metatoy", "ki")
# Each of these extends a system's kit, as a user's file would, and prints only the cards that it adds.
ADD_ONS = ("fastdraw-armed", "fastdraw-table", "metatoy-table", "metatoy-spells", "ki-table")
# What a build with no source prints: all but the example.
WHOLE_KIT = (*KITS, "fastdraw-armed", "fastdraw-table", "metatoy-table", "ki-table")
# The add-on that a system's fights know without being told (FD21).
SECOND_DECKS = {"fastdraw": "fastdraw-armed"}
LOOKS = ("trading", "full-art", "spell", "item", "party")

EXAMPLES = HOME / "rosters"


def add_on(name: str | Path) -> Path | None:
    """The file of the add-on that a name means, if it means one."""
    word = str(name).strip().lower()
    return HOME / f"{word}.toml" if word in ADD_ONS else None
