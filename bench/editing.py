"""The editor in Chromium: from a key to the redrawn card, and the frames of a scroll through a large deck."""

import csv
import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))

from browsing import chromium, served
from workloads import write_deck

_KEYS = 21
_EDIT = """async (letter) => {
  const [input, image] = [".field[data-kind=long] textarea", ".preview img"].map((s) => document.querySelector(s));
  const start = performance.now();
  const loaded = new Promise((resolve) => image.addEventListener("load", resolve, { once: true }));
  input.value = letter + input.value;
  input.dispatchEvent(new Event("input"));
  await loaded;
  await new Promise(requestAnimationFrame);
  return (performance.now() - start) / 1000;
}"""
# As a reader does: a second of steady scrolling, and a pause in which the cards are drawn.
_SCROLL = """async () => {
  const gallery = document.querySelector(".gallery");
  const frames = [];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < 600; frame += 1) {
    if (frame % 90 < 60) gallery.scrollTop += 40;
    const now = await new Promise(requestAnimationFrame);
    frames.push((now - last) / 1000);
    last = now;
  }
  return frames;
}"""


@contextmanager
def _page(browser: Any, source: Path) -> Iterator[Any]:
    """Once every card has been checked."""
    with served("-m", "deckgen", "edit", source, "--port", 0, "--no-browser", "--json") as server:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(server.said["url"])
        page.locator(".tile .drawn").first.wait_for()
        page.locator("textarea").first.wait_for()
        while not server.ask("/api/deck").json["deck"]["checked"]:
            page.wait_for_timeout(2000)
        yield page
        page.close()


def _as_list(folder: Path) -> Path:
    cards = json.loads((folder / "cards.json").read_text("utf-8"))
    with (folder / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(cards[0]))
        writer.writeheader()
        writer.writerows(cards)
    return folder / "cards.csv"


def rows(work: Path) -> Iterator[tuple[str, float, float, str, float]]:
    """What is measured, our figure, the other, their unit, and the most that the ratio may be."""
    small, large = work / "edited", work / "scrolled"
    write_deck(small, 500)
    write_deck(large, 5000)
    with chromium() as browser:
        for kind, source in (("TOML", small / "deck.toml"), ("CSV", _as_list(small))):
            with _page(browser, source) as page:
                times = []
                for key in range(_KEYS):
                    times.append(page.evaluate(_EDIT, chr(ord("a") + key)))
                    page.wait_for_timeout(250)
            yield (
                f"Editor: a key to the redrawn card, 500 cards of {kind}, against the budget",
                median(times),
                0.1,
                "s",
                1,
            )
        with _page(browser, large / "deck.toml") as page:
            slow = quantiles(page.evaluate(_SCROLL), n=20)[-1]
        yield "Editor: 95th percentile frame while scrolling 5,000 cards, against 60 a second", slow, 1 / 60, "s", 2.1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for row in rows(Path(scratch)):
            print(*row)
