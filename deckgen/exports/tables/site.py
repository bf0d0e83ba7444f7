"""A web site that needs no server: the cards, the rulebook, a table to try them on, and the print-and-play pack."""

import json
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from string import Template

import card_web
from card_data.common.errors import Remedy
from card_data.wording.fields import Scope
from card_data.wording.markup import plain
from deckgen.drawing.colors import GREY, read_color
from deckgen.drawing.face import Face
from deckgen.exports.about import about_game
from deckgen.exports.cover import cover_page
from deckgen.exports.pack.packing import pack_of
from deckgen.exports.pixels import pngs
from deckgen.exports.showcase import box_page, hand_page
from deckgen.exports.sizes import designs
from deckgen.exports.tables.pictures import key_of, pictures_of, rulebook_pages
from deckgen.exports.tables.setting import Setting, setting_json, setting_of, words_on
from deckgen.layout.checks.tally import words_in
from deckgen.pipeline.batch import Batch
from deckgen.pipeline.building import sheets_pdf
from deckgen.pipeline.progress import Progress
from deckgen.pipeline.proof import Proof
from deckgen.pipeline.provenance import signed

_PAGES, _KIT = Path(__file__).with_name("pages"), Path(card_web.__file__).with_name("kit")


def _address(face: Face) -> str:
    return f"pictures/{key_of(face)}.png"


def _image(face: Face, words: str) -> str:
    size = f'width="{face.width:.0f}" height="{face.height:.0f}"'
    return f'<img src="{_address(face)}" alt="{escape(words)}" {size} loading="lazy">'


def _gallery(proof: Proof, setting: Setting) -> Iterator[str]:
    for pile in sorted(setting.piles, key=lambda pile: pile.kind != "card"):
        for copy in designs(pile.copies) if pile.copies[0].player < 2 else ():
            scope, count = Scope(proof.kit, copy.entry), copy.entry.card.count
            text = "" if copy.part else plain(scope.get("text") or "")
            caption = f"<b>{escape(copy.label)}</b>{f' × {count}' * (count > 1)}<span>{escape(text)}</span>"
            yield (
                f'<figure data-pile="{escape(pile.name)}" class="{pile.kind}">'
                f'<a href="{_address(copy.front)}">{_image(copy.front, words_on(copy, copy.front))}</a>'
                f'<figcaption dir="auto">{caption}</figcaption></figure>'
            )


def _joined(*paths: Path) -> str:
    """A page that is opened from a folder may import nothing, so its scripts are put into it."""
    return re.sub(r"(?m)^import .*\n", "", "".join(path.read_text("utf-8") for path in paths))


def _page(proof: Proof, setting: Setting, pages: list[Face]) -> str:
    deck, about = proof.kit.deck, about_game(proof.kit)
    facts = [about["players"] and f"{about['players']} players", about["time"]]
    facts += [about["ages"] and f"Ages {about['ages']}", deck.version and f"Version {deck.version}"]
    words = {"name": deck.name, "tagline": about["tagline"], "blurb": about["blurb"]}
    words |= {"facts": " · ".join(filter(None, facts)), "language": deck.language or "en"}
    words["credits"] = " · ".join(filter(None, (deck.author, deck.license, about["credits"])))
    return Template((_PAGES / "site.html").read_text("utf-8")).substitute(
        {key: escape(value) for key, value in words.items()},
        color="#{:02x}{:02x}{:02x}".format(*read_color(f"{deck.color} dark") or GREY),
        gallery="\n".join(_gallery(proof, setting)),
        rules="\n".join(_image(page, " ".join(words_in(page.items).split())) for page in pages),
        no_rules="" if pages else "hidden",
        setting=json.dumps(setting_json(setting, _address)).replace("<", "\\u003c"),
        style=_joined(_KIT / "tabletop.css", _PAGES / "site.css"),
        script=_joined(_KIT / "dom.js", _KIT / "tabletop.js", _PAGES / "site.js"),
    )


def export_web(batch: Batch, progress: Progress) -> None:
    proof = batch.made[0]
    folder, setting = f"{proof.kit.stem}-web", setting_of(proof.kit, proof.copies)
    batch.add(f"{folder}/print-and-play.zip", pack_of(batch, progress)[0])
    pages = rulebook_pages(proof)
    if pages:
        batch.add(f"{folder}/rulebook.pdf", sheets_pdf(proof))
    for key, data in pictures_of(proof, progress).items():
        batch.add(f"{folder}/pictures/{key}.png", data)
    for name, page in {"cover": cover_page([proof]), "hand": hand_page(proof), "box": box_page(proof)}.items():
        if page:
            batch.add(f"{folder}/store/{name}.png", pngs([page], 72, proof.images)[0])
    batch.stale = [path for path in (batch.folder / folder / "pictures").glob("*.png") if path not in batch.files]
    store = "The pictures in the folder store are for a shop's page."
    summary = Remedy(
        f"Open it in a browser. For itch.io, zip its folder. {store}",
        f"Extract it, and open index.html. For itch.io, upload the zip as it is. {store}",
    )
    batch.add(f"{folder}/index.html", signed(_page(proof, setting, pages).encode("utf-8", "replace")), summary)
