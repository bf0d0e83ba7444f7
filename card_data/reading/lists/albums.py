"""The folders of pictures near a list, and which picture in one is named after which card."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path

from card_data.common.files import PICTURE_ENDINGS
from card_data.reading.lists.contents import is_picture
from card_data.reading.lists.vocabulary import matched, vocabulary, words_of

FETCHED = "fetched"
HIGHEST = 3  # folders above a list
_MOST_LISTED, _MOST_FOLDERS, _MOST_INNER = 20_000, 100, 20
_MOST_WORDS, _MOST_COMPARED, _LONGEST_SPELT, _ALIKE = 10, 10_000, 60, 0.8
_MADE = (FETCHED, "output", "node_modules", "__MACOSX", "__pycache__", "venv")  # by a program, and by no author
_NOUGHTS = re.compile("(?<![0-9])0+(?=[0-9])")
_BETWEEN_DIGITS, _SIGNS = re.compile(r"(?<=[0-9])[\W_]+(?=[0-9])"), re.compile(r"^[-+](?=[0-9])|[+#](?=[+#]*$)")
_NUMERAL = re.compile(r"\b[IVX]+$")
_WORD = re.compile(r"[0-9]+|[^\W\d_]+")


class Album:
    """Pictures by their names, also as headers match: `Fire-Bolt.png` is under firebolt too, and `007.png` under 7."""

    def __init__(self, files: dict[str, str]) -> None:
        self.files = files

    @classmethod
    def of(cls, folder: Path) -> "Album":
        """A name that it lacks may be in a folder in it, as when each suit has one. In two, it is in neither."""
        names = _folders_in(folder)[:_MOST_INNER]
        inner = [(key, f"{name}/{file}") for name in names for key, file in _own(folder / name).items()]
        times = Counter(key for key, _ in inner)
        return cls({key: file for key, file in inner if times[key] == 1} | _own(folder))

    @classmethod
    def near(cls, file: Path, folders: Iterable[str]) -> "Album":
        """All that is in a list's `picture_folders`, which leave out most of those in its own."""
        found = [cls.of(file.parent).files, *(_own(file.parent / folder) for folder in folders)]
        return cls({key: name for files in found for key, name in files.items()})

    def exact(self, names: Iterable[str]) -> dict[str, str]:
        """The pictures that are called just so. A name may be a path in some other folder."""
        found = ((name, key) for name in names for key in reversed(_keys(name[:300])) if key in self.files)
        return {name: self.files[key] for name, key in found}

    def holding(self, names: Iterable[str]) -> dict[str, list[str]]:
        """For each name, the pictures whose names have it among their words, the shortest first."""
        found = ((name, key) for name in names for key in reversed(_keys(name[:300])) if key in self._by_words)
        return {name: self._by_words[key] for name, key in found}

    def paired(self, names: list[str]) -> dict[str, str]:
        """Each picture goes to the name that says most of it, so `fire_bolt_v2.png` is Fire Bolt's and not Fire's."""
        pairs = self.exact(names)
        taken, holding = set(pairs.values()), self.holding(names)
        for name in sorted(holding, key=len, reverse=True):
            free = [file for file in holding[name] if file not in taken]
            if name not in pairs and (len(free) == 1 or (free and len(_words(free[0])) < len(_words(free[1])))):
                pairs[name] = free[0]
            taken.update(free)
        return pairs

    def misspelt(self, names: list[str], pairs: dict[str, str]) -> dict[str, str]:
        """Of the names and pictures that are left over, those that are each other's likest, with the same numbers.

        Strike+ shares the picture of Strike.
        """
        taken = set(pairs.values())
        spare = [key for key, file in self.files.items() if file not in taken]
        rest = [name for name in names if name not in pairs and not _NUMERAL.search(name)]
        left = {key: name for name in rest if (key := _key(name[:_LONGEST_SPELT]))}
        found = {name: pairs[name[:-1]] for name in rest if name.endswith("+") and name[:-1] in pairs}
        for key, name in left.items() if len(left) * len(spare) <= _MOST_COMPARED else ():
            for like in get_close_matches(key, spare, 1, _ALIKE):
                if re.sub(r"\D", "", key) == re.sub(r"\D", "", like) and get_close_matches(like, left, 1) == [key]:
                    found[name] = self.files[like]
        return found

    @cached_property
    def _by_words(self) -> dict[str, list[str]]:
        """A number says which card it is if the name has no other, or if it ends a name that starts as most do."""
        found, files = defaultdict(list), sorted(dict.fromkeys(self.files.values()), key=lambda file: len(_words(file)))
        starts = Counter(tuple(_words(file)[:-1]) for file in files)
        for file in files:
            words = _words(file)[:_MOST_WORDS]
            if any(vocabulary().is_in("back_pictures", word) for word in words[-1:]):
                continue
            runs = {"".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}
            numbers = list(filter(str.isdecimal, words[-1:] if 2 * starts[tuple(words[:-1])] > len(files) else words))
            for run in runs:
                if numbers == [run] if run.isdecimal() else len(run) > 1:
                    found[run].append(file)
        return found


def _own(folder: Path) -> dict[str, str]:
    with suppress(OSError), os.scandir(folder) as entries:
        names = [entry.name for entry in islice(entries, _MOST_LISTED) if entry.name.lower().endswith(PICTURE_ENDINGS)]
        stems = {name.rpartition(".")[0].casefold(): name for name in sorted(names, key=by_quality, reverse=True)}
        return {_key(stem): stems[stem] for stem in sorted(stems, key=len, reverse=True)} | stems
    return {}


def by_quality(file: str) -> tuple[bool, str]:
    """Of one picture in several formats, the best comes first."""
    return file.lower().endswith((".gif", ".bmp")), file


def _key(stem: str) -> str:
    """1-12 is not 11-2, nor -1 +1, nor C# C."""
    worded = _SIGNS.sub(lambda sign: {"+": "plus", "#": "sharp"}.get(sign[0], "minus"), _BETWEEN_DIGITS.sub("x", stem))
    return matched(_NOUGHTS.sub("", worded)).replace("_", "")


@lru_cache(maxsize=8192)
def _keys(name: str) -> list[str]:
    last = re.split(r"[/\\]", name)[-1]
    forms = (name, last.rpartition(".")[0] if is_picture(last) else last, name.partition("(")[0])
    return list(filter(None, (forms[1].casefold(), *map(_key, forms))))


@lru_cache(maxsize=8192)
def _words(file: str) -> list[str]:
    return _WORD.findall(" ".join(words_of(_NOUGHTS.sub("", file.rpartition("/")[2].rpartition(".")[0]))))


def picture_folders(file: Path) -> list[str]:
    """The list's own, then those in it or up to three above with a name such as art or src, and all below them.

    A list in such a folder is itself a part of a project, so that its neighbours count whatever they are called.
    """
    own, found = Path(os.path.abspath(file)).parent, list[str]()
    for level, folder in enumerate([own, *own.parents[:HIGHEST]]):
        if level and Path(os.path.expanduser("~")).is_relative_to(folder):
            break
        is_inside = level < 2 and _is_of_a_project(own.name)
        names = (name for name in _folders_in(folder) if is_inside or _is_of_a_project(name))
        found += ("../" * level + name for name in names if not own.is_relative_to(folder / name))
    for path in found:
        if len(found) < _MOST_FOLDERS:
            found += (f"{path}/{name}" for name in _folders_in(file.parent / path)[:_MOST_INNER])
    return [".", *found[:_MOST_FOLDERS]]


def _is_of_a_project(name: str) -> bool:
    return vocabulary().has_word("project_folders", name) and len(words_of(name)) < 3


def _folders_in(folder: Path) -> list[str]:
    with suppress(OSError), os.scandir(folder) as entries:
        names = (each.name for each in islice(entries, _MOST_LISTED) if each.name[0] != "." and each.is_dir())
        return sorted(
            (name for name in names if name not in _MADE), key=lambda name: (not _is_of_a_project(name), name)
        )
    return []
