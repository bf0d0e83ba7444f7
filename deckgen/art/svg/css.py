"""Parses an SVG's style sheets and `style` attributes."""

import re
import time
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import tinycss2

from card_data.common import limits
from deckgen.art.errors import ArtError

_MOST_DECLARATIONS = 1_000_000  # over all the elements
_MOST_STEPS = 5  # in `a b c`, each multiplies the ways in which a selector is tried
_COSTLY = re.compile(r"~(?!=)|:has\(|\([^()]*[,(]", re.IGNORECASE)
Declarations = tuple[tuple[str, str, bool], ...]  # each a name, its value, and whether it is important


@lru_cache(maxsize=1024)
def declarations(text: str) -> Declarations:
    found = []
    for part in tinycss2.parse_blocks_contents(text, skip_comments=True, skip_whitespace=True):
        if part.type == "declaration":
            name = part.name if part.name.startswith("--") else part.lower_name
            value = tinycss2.serialize(token for token in part.value if token.type != "comment")
            found.append((name, value.strip(), part.important))
    return tuple(found)


def _rules(source: Any) -> Iterator[Any]:
    """The rules that hold on paper. One for a dark screen, or an animation, does not."""
    for rule in tinycss2.parse_stylesheet(source, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content:
            media = {medium.strip() for medium in tinycss2.serialize(rule.prelude).lower().split(",")}
            if media & {"all", "print", "screen"}:
                yield from _rules(rule.content)


def _too_much() -> ArtError:
    return ArtError("Its style sheet is past the limit of what can be matched.", "Save it as plain SVG, or as PNG.")


def matched(root: Element, sheets: list[str]) -> dict[Element, Declarations]:
    """What the style sheets say of each element, weakest first."""
    import cssselect2

    matcher, deadline = cssselect2.Matcher(), time.thread_time() + limits.SVG_SECONDS

    def check_time() -> None:
        if time.thread_time() > deadline:
            raise _too_much()

    def timed(test: Callable[[Any], bool]) -> Callable[[Any], bool]:
        def run(element: Any) -> bool:
            check_time()
            return test(element)

        return run

    for rule in (rule for sheet in sheets for rule in _rules(sheet)):
        check_time()
        said = declarations(tinycss2.serialize(rule.content))
        for selector in _selectors(rule.prelude):
            selector.test = timed(selector.test)
            matcher.add_selector(selector, said)
    found, total = {}, 0
    for element in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        rules = [said for _, _, pseudo, said in matcher.match(element) if not pseudo]
        total += sum(map(len, rules))
        if total > _MOST_DECLARATIONS:
            raise _too_much()
        found[element.etree_element] = tuple(each for said in rules for each in said)
    return found


def _selectors(prelude: list[Any]) -> list[Any]:
    """A rule that cannot be read is passed over, as in a browser. So is one that could take hours to try once."""
    import cssselect2

    text = tinycss2.serialize(prelude)
    if _COSTLY.search(text):
        return []
    if any(len(re.sub(r"\s*[>+]\s*", "", " ".join(each.split())).split()) > _MOST_STEPS for each in text.split(",")):
        raise _too_much()
    try:
        return list(cssselect2.compile_selector_list(prelude))
    except (cssselect2.SelectorError, SyntaxError, MemoryError):
        return []
