"""`translate`: the file that a translator fills in."""

from dataclasses import replace
from pathlib import Path

from card_data.common.errors import counted, raise_errors
from card_data.common.files import read_bytes, write_files
from deckgen.pipeline.batch import Output, Result
from deckgen.pipeline.options import Options
from deckgen.pipeline.sources import Source, deck_beside, read_source
from deckgen.translations.glossary import Glossary
from deckgen.translations.rewording import Rewording
from deckgen.translations.translating import read_translation
from deckgen.translations.updating import updated
from deckgen.translations.worksheet import written


def translate(source: Source, language: str, *, options: Options | None = None) -> Result:
    """Write or update `STEM.LANGUAGE.csv` beside the source, or here for a built-in kit. Raises `InputError`.

    Of the options, those that say how the source is read apply, such as `allow` and `look`. A list shares the
    file with a deck that goes on from it, so that deck's words are taken.
    """
    kit = read_source(deck_beside(Path(source)) or source, options or Options())
    raise_errors(kit.faults)
    found = read_translation(kit, language)
    glossary = Glossary(found.sheet, found.path)
    Rewording(kit, glossary.say).kit()
    rows, changed, old = updated(found.sheet.rows, glossary)
    files = {found.path: written(found.sheet._replace(rows=rows), found.path)}
    summary = _summary(len(glossary.asked), len(glossary.untranslated), changed, old)
    if found.sheet.code_page:  # its encoding was a guess, so its bytes are kept
        copy = _unused_name(found.path)
        files[copy] = read_bytes(found.path)
        summary += f" It is now UTF-8, and {copy.name} is the file as it was."
    write_files(files)
    after = Glossary(read_translation(kit, language).sheet, found.path)  # for the lines as they now are
    for phrase, places in glossary.asked.items():
        for place in places:
            after.say(phrase, place)
    warnings = [*found.warnings, *(replace(problem, severity="warning") for problem in after.problems)]
    return Result((Output(found.path, summary),), tuple(warnings))


def _summary(lines: int, blank: int, changed: int, old: int) -> str:
    if not blank:
        parts = [f"{counted(lines, 'line')}, all translated."]
    else:
        parts = [f"{counted(lines, 'line')}, {blank:,} to translate. Keep whatever is in {{braces}} as it is."]
    if changed:
        parts.append(f"Marked CHANGED, with the earlier translation below: {changed:,}.")
    if old > changed:
        parts.append(f"Marked OLD, and kept at the end: {old - changed:,}.")
    return " ".join(parts)


def _unused_name(path: Path) -> Path:
    number = 1
    while (copy := path.with_name(f"{path.name}.{number}.bak")).exists():
        number += 1
    return copy
