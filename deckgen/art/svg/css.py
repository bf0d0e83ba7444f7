"""Parses an SVG's style sheets and `style` attributes."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import tinycss2

from deckgen.art.errors import ArtError

_MOST_RULES = 20_000
_MOST_TESTS = 1_000_000  # of a selector against an element
_MOST_COMBINATORS = 4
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


def matched(root: Element, sheets: list[str]) -> dict[Element, Declarations]:
    """What the style sheets say of each element, weakest first."""
    import cssselect2

    too_much = ArtError("Its style sheet is past the limit of what can be matched.", "Save it as plain SVG, or as PNG.")
    matcher, tests = cssselect2.Matcher(), 0

    def counted(test: Any) -> Any:
        def run(element: Any) -> Any:
            nonlocal tests
            tests += 1
            if tests > _MOST_TESTS:
                raise too_much
            return test(element)

        return run

    for number, rule in enumerate(rule for sheet in sheets for rule in _rules(sheet)):
        if number > _MOST_RULES:
            raise too_much
        for selector in _selectors(rule.prelude):
            selector.test = counted(selector.test)
            matcher.add_selector(selector, declarations(tinycss2.serialize(rule.content)))
    found: dict[Element, Declarations] = defaultdict(tuple)
    for element in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        said = (each for _, _, pseudo, rule in matcher.match(element) if not pseudo for each in rule)
        found[element.etree_element] = tuple(said)
    return found


def _selectors(prelude: list[Any]) -> list[Any]:
    import cssselect2

    # Each further step of a selector multiplies the ways in which it may be tried.
    steps = (part.replace("~", " ").split() for part in tinycss2.serialize(prelude).replace(">", "\0").split(","))
    if any(len([step for step in each if step != "\0"]) > _MOST_COMBINATORS + 1 for each in steps):
        raise ArtError("Its style sheet is past the limit of what can be matched.", "Save it as plain SVG, or as PNG.")
    try:
        return list(cssselect2.compile_selector_list(prelude))
    except cssselect2.SelectorError:
        return []  # as in a browser
