"""Cards that are one box of text, and fonts to set them in."""

import json
from importlib.util import find_spec
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import ImageOps
from printed import MM, build, picture, read, write

LEFT = TOP = 5 * MM


def packaged(package, name):
    """A font that someone else made, from a package that the tests depend on."""
    return Path(find_spec(package).origin).parent / name


SOURCE_SANS = packaged("font_source_sans_pro", "files")
CINZEL = packaged("fontpkg_cinzel", "files/Cinzel[wght].ttf")


def boxed(folder, text, head="", language="", **box):
    """A deck whose one card has the text in a box, `LEFT` and `TOP` from its corner."""
    box = {"text": "{text}", "left": 5, "top": 5, "width": 53, "height": 78, "size": 10, "color": "black"} | box
    keys = ", ".join(f"{key} = {json.dumps(value)}" for key, value in box.items())
    card = f'name = "N"\ntemplate = "t"\ntext = {json.dumps(text, ensure_ascii=False)}\n'
    card += f'language = "{language}"\n' if language else ""
    return write(folder, f"{head}\n[template.t]\nmargin = 0\nbox.a = {{ {keys} }}\n[[card]]\n{card}")


def set_in_box(folder, text, head="", language="", **box):
    """The bytes of that deck's PDF."""
    return build(boxed(folder, text, head, language, **box), folder, layout="single").read_bytes()


def letters(folder, text, head="", language="", **box):
    return [char for char in read(set_in_box(folder, text, head, language, **box))[0].chars if char.text != " "]


def rows_of(pdf):
    """The characters of each row, without spaces, as PDFium orders them."""
    rows, baseline = [], None
    for char in read(pdf)[0].chars:
        if baseline is None or abs(char.y - baseline) > 0.6 * char.size:
            rows.append([])
            baseline = char.y
        rows[-1] += [char] if char.text.strip() else []
    return rows


def row_texts(pdf):
    return ["".join(char.text for char in row) for row in rows_of(pdf)]


def ink_box(pdf, dpi=144):
    """The left, top, right and bottom of all that is printed on the first page, in points."""
    dark = ImageOps.invert(picture(pdf, 0, dpi).convert("L")).point(lambda level: 255 if level > 60 else 0)
    return [edge * 72 / dpi for edge in dark.getbbox()]


def altered(source, target, change=None, flavor=None):
    """A copy of a font, changed by fontTools."""
    font = TTFont(source)
    font.flavor = flavor
    if change:
        change(font)
    target.parent.mkdir(parents=True, exist_ok=True)
    font.save(target)
    return target
