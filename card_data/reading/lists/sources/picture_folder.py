"""Reads a folder of finished card pictures: which are fronts, which back each has, and how many copies."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from card_data.common.errors import InputError, Problem, first_few
from card_data.common.files import PICTURE_ENDINGS
from card_data.reading.lists.sources.sheet import Budget
from card_data.reading.lists.vocabulary import vocabulary

_DEEPEST = 3
_COPIES = re.compile(r"(?:[ _-]+[x×]|\s*×)(\d{1,4})$|^(\d{1,4})[x×][ _-]+|\s*\[(\d{1,4})\]", re.IGNORECASE)


class Pictured(NamedTuple):
    """One card. Its pictures are named from the folder."""

    front: str
    back: str
    copies: int
    group: str


class _Face(NamedTuple):
    """`folders` and `words` are a picture's place and name, without any word for its side or its copies."""

    file: str
    folders: tuple[str, ...]
    words: tuple[str, ...]
    side: str
    copies: int


def files_under(folder: Path) -> list[str]:
    """The files in a folder and just below it, in the order in which a person counts: 2 before 10."""
    found: list[str] = []
    budget = Budget(folder)
    for parent, folders, files in os.walk(folder):
        parts = Path(parent).relative_to(folder).parts
        skipped = ("output", "__MACOSX", "node_modules")
        folders[:] = [name for name in folders if len(parts) < _DEEPEST and name[0] != "." and name not in skipped]
        found += ["/".join((*parts, name)) for name in files if name[0] != "."]
        budget.check_height(len(found) // 2)
    return sorted(found, key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold()))


def _side(word: str) -> str:
    return next((side for side in ("front", "back") if vocabulary().is_in(f"{side}_pictures", word)), "")


def _face(file: str) -> _Face:
    *folders, name = file.split("/")
    stem, copies = name.rpartition(".")[0], 1
    if match := _COPIES.search(stem):
        stem, copies = _COPIES.sub("", stem, count=1), int(match[1] or match[2] or match[3])
    words = re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", stem).casefold())
    side = next(filter(None, map(_side, folders)), "")
    if _side("".join(words)):
        side, words = _side("".join(words)), []
    elif not side and words and _side(words[-1]):
        side = _side(words.pop())
    elif not side and words and _side(words[0]):
        side = _side(words.pop(0))
    elif side and words and side in (_side(words[0]), _side(words[-1])):
        words.pop(0 if _side(words[0]) else -1)
    return _Face(file, tuple(folder for folder in folders if not _side(folder)), tuple(words), side, copies)


def read_picture_folder(folder: Path, problems: list[Problem]) -> list[Pictured]:
    files = files_under(folder)
    faces = [_face(file) for file in files if file.lower().endswith(PICTURE_ENDINGS)]
    named = {(face.folders, face.words) for face in faces if face.side != "back"}
    starts = {(folders, words[:end]) for folders, words in named for end in range(len(words) + 1)}
    backs: dict[tuple[tuple[str, ...], tuple[str, ...]], str] = {}
    fronts = []
    for face in faces:
        # "Strike back.png" is a card, unless there is a "Strike" for it to be the back of.
        is_in_backs = any(_side(part) == "back" for part in face.file.split("/")[:-1])
        if face.side == "back" and (is_in_backs or not face.words or (face.folders, face.words) in starts):
            backs.setdefault((face.folders, face.words), face.file)
        else:
            fronts.append(face)
    if not fronts:
        raise InputError(Problem("file", "This folder has no pictures of cards.", "Name a deck's file.", str(folder)))
    only = next(iter(backs.values())) if len(backs) == 1 and not backs.keys() & starts else ""
    cards = [Pictured(face.file, _back_of(face, backs) or only, face.copies, " ".join(face.folders)) for face in fronts]
    used = {name for card in cards for name in (card.front, card.back)}
    backed = sum(bool(card.back) for card in cards)
    message = f"Read {len(cards):,} of the pictures as fronts. {backed:,} of them have a picture for a back."
    if left := [file for file in files if file not in used]:
        message += f" Left out, as no picture or as the back of no card: {first_few(left, 5)}."
    fix = 'Name a back "back.png" for all, or "NAME-back.png" for one. "NAME x3.png" prints three.'
    problems.append(Problem("pictures", message, fix, str(folder), severity="warning"))
    return cards


def _back_of(front: _Face, backs: dict[tuple[tuple[str, ...], tuple[str, ...]], str]) -> str:
    """Its own back, else that of the cards whose names start alike, else the nearest folder's."""
    own = [(front.folders, front.words[:end]) for end in range(len(front.words), 0, -1)]
    shared = [(front.folders[:end], ()) for end in range(len(front.folders), -1, -1)]
    return next((backs[key] for key in (*own, *shared) if key in backs), "")
