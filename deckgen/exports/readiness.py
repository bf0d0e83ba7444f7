"""What is good enough for a trial at home, and not for a pack or a print service."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from card_data.common.errors import Flaw, Problem, raise_errors
from card_data.model.kit import Kit
from deckgen.pipeline.proof import Proof


def check_ready(made: Sequence[Proof]) -> None:
    """Raises `InputError` for a draft that has faults, a list with a bad row, or a deck without its pictures."""
    raise_errors(problem for proof in made for problem in (*proof.problems, *_flaws(proof.kit)))


def _flaws(kit: Kit) -> Iterator[Problem]:
    """They are taken from the kit, since a proof has none of the warnings that its deck is quiet about."""
    for problem in kit.warnings:
        if isinstance(problem, Flaw) or problem.kind == "not-fetched":
            yield replace(problem, severity="error")
    for reading in kit.lists:
        for column in reading.columns:
            if column.reason in ("no files", "not read"):
                message = f'None of the pictures that "{column.label}" names is in the list\'s folder.'
                fix = "Copy them in, as PNG. If the cards are meant to have none, start that column's header with _."
                yield Problem("art", message, fix, str(reading.file), reading.header_line)
