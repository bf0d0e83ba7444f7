"""Conditions (CN1, CN2): a name on a fighter, and what a kit says that it does."""

import re
import unicodedata
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from card_data.common import limits
from card_data.common.errors import Mistake, excerpt, printable
from card_data.model.formula import Formula
from card_data.model.types import AnyCase, AnyFormula, FormulaValue, Listed, Model, Number, Positive, Words, fold

# What `bars` and `only` may name, besides codes and styles.
KINDS_OF_CARD = ("attack", "shot", "weapon")
ALL, MOVE = "all", "move"

# A code, a style or such a word in the form in which they match. Every throw of a fighter with a condition asks.
trait = lru_cache(maxsize=1024)(fold)


def condition_name(typed: str) -> str:
    """The one spelling of a condition's name. Raises `Mistake` if it cannot be one."""
    name = " ".join(re.sub("[_-]", " ", unicodedata.normalize("NFC", typed).lower()).split())
    if printable(name) != name or not re.search(r"[^\W\d]", name) or re.search('["“”]', name):
        raise Mistake(f'"{excerpt(typed)}" cannot be the name of a condition.', "Use a word, such as dazed.")
    if len(name) > limits.NAME_CHARS:
        raise Mistake(f"A condition's name is past the limit of {limits.NAME_CHARS} characters.", "Shorten it.")
    return name


def _names(typed: tuple[str, ...]) -> tuple[str, ...]:
    if len(typed) > limits.CONDITIONS:
        raise Mistake(f"That is past the limit of {limits.CONDITIONS} conditions.", "Use fewer.")
    return tuple(dict.fromkeys(map(condition_name, typed)))


def _dice_only(formula: Formula) -> Formula:
    if formula.stats or (formula.constant < 0 and not formula.dice):
        raise Mistake(f'"{formula}" is no amount of health.', 'Use dice and whole numbers, such as 1 or "1d4".')
    return formula


def _is_time(rounds: object) -> bool:
    return isinstance(rounds, bool) or (isinstance(rounds, int) and 0 < rounds <= limits.NUMBER)


def _borne(value: Any) -> dict[str, int | bool]:
    """Names, or a table of each name's rounds. In the result `True` is no end, and `False` the kit's own time."""
    if isinstance(value, str):
        value = [name for name in value.split(",") if name.strip()]
    if isinstance(value, list | tuple) and all(isinstance(name, str) for name in value):
        return dict.fromkeys(_names(tuple(value)), False)
    if isinstance(value, dict) and all(map(_is_time, value.values())):
        _names(tuple(value))
        return {condition_name(name): rounds for name, rounds in value.items()}
    raise Mistake("It must be names, or the rounds of each.", 'Write ["prone"], or { dazed = 2, cursed = true }.')


ConditionNames = Annotated[Words, AfterValidator(_names)]
Borne = Annotated[dict[str, Any], BeforeValidator(_borne)]


Edge = Annotated[Literal["", "advantage", "disadvantage"], AnyCase]
EDGES = {"": 0, "advantage": 1, "disadvantage": -1}


class Test(Model):
    """A roll that no card makes."""

    roll: AnyFormula = Field(Formula(), description="What is added to the dice.")
    needs: AnyFormula = Field(description="The number that it is compared with.")


class Condition(Model):
    """One `[condition.NAME]`."""

    name: str = ""
    test: Number = Field(
        0, description="Added to the bearer's every total or roll, checks, saves and initiative included."
    )
    against: Number = Field(0, description="Added to every attack at the bearer.")
    only: Words = Field(
        (), description="Limits what it does to rolls to these cards: codes, styles, `attack`, `shot` or `weapon`."
    )
    bars: Words = Field(
        (), description="What the bearer cannot use: codes, styles, `attack`, `shot`, `weapon`, `move` or `all`."
    )
    harm: Annotated[FormulaValue, AfterValidator(_dice_only)] = Field(
        Formula(), description="Health lost in each round: a number, or dice. No shield stops it."
    )
    lasts: Positive | None = Field(None, description="Its rounds, unless others are given. Default: until taken off.")
    until: Annotated[tuple[Annotated[Literal["hurt", "attack"], AnyCase], ...], Listed] = Field(
        (), description="It ends early when the bearer is `hurt`, or has made an `attack`."
    )
    rolls: Edge = Field("", description="In turns: the bearer's rolls have `advantage` or `disadvantage`.")
    attacks_at: Edge = Field("", description="In turns: attacks at the bearer have `advantage` or `disadvantage`.")
    multiplies: Positive = Field(1, description="In turns: what the bearer's damage is multiplied by.")
    save: Test | None = Field(
        None, description="In turns: a test at the end of the bearer's turns that ends it. `target` is the bearer."
    )
    text: str = Field("", description="For the table to read.")
    reads: str = Field("", description='Its words after "is", such as "in cover". Default: its name.')

    @property
    def words(self) -> str:
        """How it reads after "is"."""
        return self.reads or self.name
