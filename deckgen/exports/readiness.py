"""What is good enough for a trial at home, and not for a pack or a print service."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from card_data.common.errors import Problem, raise_errors
from card_data.model.kit import Kit
from deckgen.pipeline.proof import Proof


def check_ready(made: Sequence[Proof]) -> None:
    """Raises `InputError` for a draft that has faults, or a deck without the pictures that it names."""
    raise_errors(problem for proof in made for problem in (*proof.problems, *_missing_pictures(proof.kit)))


def _missing_pictures(kit: Kit) -> Iterator[Problem]:
    yield from (replace(problem, severity="error") for problem in kit.warnings if problem.kind == "not-fetched")
    for reading in kit.lists:
        for column in reading.columns:
            if column.reason == "no files":
                message = f'None of the pictures that "{column.label}" names is in the list\'s folder.'
                fix = "Copy them in. If the cards are meant to have none, start that column's header with _."
                yield Problem("art", message, fix, str(reading.file), reading.header_line)
