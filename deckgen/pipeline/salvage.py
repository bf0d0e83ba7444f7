"""Lets the rest of a list print at home, where a few of its rows cannot be laid out."""

from collections.abc import Iterable
from dataclasses import replace

from card_data.common.errors import Flaw
from card_data.model.kit import Entry, Kit
from deckgen.layout.checks.findings import Finding, summed_up

_MOST_LEFT_OUT = 0.25  # of the cards: with more, it is the deck that has a fault, such as a missing font


def salvaged(kit: Kit, findings: Iterable[Finding]) -> Kit | None:
    """The kit without the pictures and rows that cannot be drawn, each named in a `Flaw`. None if there are none.

    A game's kit is never cut down: it would be another game.
    """
    rows = {} if kit.system else {id(entry.card): entry for entry in kit.entries if kit.cells_of(entry)}
    # Where a TOML deck chose the design, an overflow is for that to mend.
    unprintable = ("missing-glyph",) if kit.path.suffix.lower() == ".toml" else ("missing-glyph", "overflow")
    pictures: dict[int, Finding] = {}
    left_out: dict[int, Finding] = {}
    for finding in findings:
        if finding.problem.severity == "error" and (entry := rows.get(finding.owner)):
            if _is_its_picture(entry, finding):
                (pictures if entry.card.name or entry.card.text else left_out)[finding.owner] = finding
            elif finding.problem.kind in unprintable:
                left_out[finding.owner] = finding
    if not (pictures or left_out) or len(left_out) > _MOST_LEFT_OUT * len(rows):
        return None
    flaws = [
        Flaw(each.kind, f"{each.message} {outcome}", each.fix, each.file, each.line, each.card, "warning")
        for found, outcome in ((pictures, "The card prints without it."), (left_out, "The row is left out."))
        for each in summed_up(found.values())
    ]
    entries = tuple(
        entry._replace(card=entry.card.model_copy(update={"art": ""}), is_art_lost=True)
        if id(entry.card) in pictures
        else entry
        for entry in kit.entries
        if id(entry.card) not in left_out
    )
    return replace(kit, entries=entries, warnings=(*kit.warnings, *flaws))


def _is_its_picture(entry: Entry, finding: Finding) -> bool:
    name = entry.card.art.replace("\\", "/").rpartition("/")[2]
    return finding.problem.kind == "art" and bool(name) and name in finding.problem.message
