"""Ki's uses and settings."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from card_data.model.systems.book import Book, Settings
from card_data.model.systems.cards import Playable
from card_data.model.systems.system import System
from card_data.model.types import Amount, AnyCase, Model, Number, Positive


class KiUse(Playable):
    """A Ki card."""

    kind: Annotated[
        Literal[
            "note",
            "check",
            "resist",
            "bonus",
            "damage",
            "penetration",
            "action",
            "revive",
            "shield",
            "offhand",
            "spray",
        ],
        AnyCase,
    ] = Field("note", description="What it does in a fight. A `note` is only logged.")
    cost: Amount = Field(1, description="Ki spent.")
    amount: Number = Field(0, description="The size of the effect.")
    once: bool = Field(False, description="At most once in an action.")
    most: Amount = Field(0, description="At most this many times in an action. 0 leaves it to the limit.")
    when: Annotated[Literal["before", "after roll", "after acting", "any time", "in turn"], AnyCase] = Field(
        "before", description="When it is spent. `any time` uses are outside the limit."
    )


class KiStats(Model):
    """The Ki of a fighter who gives no stats."""

    fortitude: Amount
    ki_bonus: Number
    pfb: Amount


class KiRules(Settings):
    """Ki's `[rules]`."""

    limit: Positive = Field(description="The most Ki in one action (KI2).")
    pfb_wear: Amount = Field(description="What each hit takes off active PFb (KI5).")
    fighter: KiStats = Field(description="The default stats.")


class KiBook(Book):
    """Ki's settings and uses."""

    game: ClassVar[str] = "ki"
    system: str = "ki"
    title: str = "Ki"
    rules: KiRules
    cards: tuple[KiUse, ...]


class Ki(System[KiBook]):
    """Alone it is a tracker; in a fight it is an option of the other systems."""

    card = KiUse
    settings = KiRules
    book = KiBook
    fights = False
