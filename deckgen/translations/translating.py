"""Finds a kit's translation, and puts the kit into that language."""

import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from card_data.common.errors import InputError, Mistake, Problem, Remedy, counted, excerpt, refusal
from card_data.common.folders import folders_for
from card_data.model.cards import language_tag
from card_data.model.kit import Kit, Translation
from deckgen.translations.glossary import Glossary
from deckgen.translations.rewording import Rewording
from deckgen.translations.worksheet import Worksheet, read_worksheet

_LISTED = 5


class TranslationFile(NamedTuple):
    """The file at `path`, which is empty if it does not exist yet."""

    language: str
    path: Path
    exists: bool
    sheet: Worksheet
    warnings: list[Problem]


def read_translation(kit: Kit, language: str) -> TranslationFile:
    """It is beside the source, and a built-in kit's is in the current folder. Raises `InputError`."""
    try:
        if not (tag := language_tag(language)):
            raise Mistake("The language is empty.", 'Write a tag such as "fr".')
    except Mistake as error:
        raise refusal(error.message, error.fix) from None
    path = (Path() if kit.is_shipped else kit.path.parent) / f"{kit.stem}.{tag}.csv"
    folders = folders_for(path, ()) if kit.is_shipped else kit.folders
    try:
        path = folders.find(path.name, path)
    except Mistake as error:
        if error.cause != "missing file" or os.path.lexists(path):
            raise InputError(Problem("file", error.message, error.fix, str(path))) from None
        return TranslationFile(tag, path, False, Worksheet([]), [])
    sheet = read_worksheet(path)
    warnings = list(sheet.warnings)
    for workbook in (path.with_suffix(suffix) for suffix in (".xlsx", ".ods", ".xls", ".numbers")):
        if workbook.is_file() and workbook.stat().st_mtime > path.stat().st_mtime:
            message, fix = f"{workbook.name} is newer than this file, and is not read.", "Save it as CSV UTF-8."
            warnings.append(Problem("translation", message, fix, str(path), severity="warning"))
    return TranslationFile(tag, path, True, sheet, warnings)


def in_language(kit: Kit, language: str) -> Kit:
    """The edition in that language. A line that cannot be printed is one of its faults. Raises `InputError`."""
    found = read_translation(kit, language)
    command = f"deckgen translate {_quoted(kit.stem if kit.is_shipped else str(kit.path))} {found.language}"
    if not found.exists:
        if found.language.lower() == kit.deck.language.lower():
            return replace(kit, translation=Translation(found.language, kit.path, {}))
        fix = f"To make one, run: {command}"
        raise InputError(Problem("file", "There is no such translation.", fix, str(found.path)))
    glossary = Glossary(found.sheet, found.path)
    rewording = Rewording(kit, glossary.say)
    said = rewording.kit()
    problems = [*found.warnings, *glossary.problems]
    if glossary.untranslated:
        problems.append(_untranslated(glossary, found.path, command))
    return replace(
        said,
        deck=said.deck.model_copy(update={"language": found.language}),
        translation=Translation(found.language, found.path, rewording.own_words),
        warnings=(*kit.warnings, *(problem for problem in problems if problem.severity == "warning")),
        faults=(*kit.faults, *(problem for problem in problems if problem.severity == "error")),
    )


def _quoted(source: str) -> str:
    return f'"{source}"' if " " in source else source


def _untranslated(glossary: Glossary, path: Path, command: str) -> Problem:
    phrases = list(glossary.untranslated)
    listed = ", ".join(f'"{excerpt(phrase, 30)}"' for phrase in phrases[:_LISTED])
    if len(phrases) > _LISTED:
        listed += f", and {len(phrases) - _LISTED:,} more"
    message = f"Still untranslated, {len(phrases):,} of {counted(len(glossary.asked), 'line')}: {listed}."
    rows = [glossary.rows_for(phrase) for phrase in phrases]
    if all(rows):
        fix = "They print as in the source. Fill in each, or copy it if it stays the same."
    else:
        how = "They print as in the source. To add the new lines to the file,"
        fix = Remedy(f"{how} run: {command}", f"{how} click Translate…")
    line = rows[0][0].line if rows[0] else None
    return Problem("untranslated", message, fix, str(path), line, severity="warning")
