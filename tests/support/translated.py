"""Fills in a translator's file, with the standard library's reader."""

import csv
import re

import deckgen

# Each Latin letter becomes a Cyrillic one of about its width, so that any Latin left in print was not translated.
_CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "абсьеґчніјкїмпорягѕтцвшхузАБСДЕҐЧНІЈКЛМПОРЯГЅТЦВШХУЗ"
)


def pseudo(text):
    return re.sub(r"\{[^{}]*\}|([A-Za-z])", lambda found: found[0].translate(_CYRILLIC) if found[1] else found[0], text)


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(path, rows, encoding="utf-8-sig", **dialect):
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)


def translated(source, say, language="fr", **options):
    """Write the file, and fill it from a function or a dictionary."""
    path = deckgen.translate(source, language, options=deckgen.Options(**options)).outputs[0].path
    lookup = say if callable(say) else lambda phrase: say.get(phrase, "")
    save(path, [row | {"translation": lookup(row["source"]) or row["translation"]} for row in rows_of(path)])
    return path
