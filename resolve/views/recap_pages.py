"""A recap as Markdown, as a web page, and as a deck for `deckgen` to print."""

import html
import json
from collections.abc import Iterator

from card_data.common.errors import printable
from card_data.wording.markup import escape
from resolve.views.display import clip, table
from resolve.views.recap import Health, Recap
from resolve.views.story import escaped

_BLOCKS = "▁▂▃▄▅▆▇█"
_ROW, _WIDTH, _NAMES = 30, 460, 140
_STYLE = """
body { font: 17px/1.5 system-ui, sans-serif; max-width: 40em; margin: 2em auto; padding: 0 1em; color: #1d1d27 }
h1, h2 { color: #3b4a6b } h2 { border-bottom: 2px solid; margin-top: 2em } h3 { margin-bottom: .3em }
blockquote { margin: .5em 0; padding-left: .8em; border-left: 3px solid #96600a; font-style: italic }
p { margin: .3em 0 } figure { margin: 1.5em 0 } figcaption { color: #555; font-size: .85em } svg { width: 100% }
"""


def _spark(share: float | None) -> str:
    return " " if share is None else "×" if not share else _BLOCKS[min(int(share * len(_BLOCKS)), len(_BLOCKS) - 1)]


def markdown(recap: Recap) -> str:
    blocks = [f"# {escaped(recap.title)}"]
    for chapter in recap.chapters:
        blocks += [f"## {escaped(chapter.title)}"] * bool(chapter.title)
        for episode in chapter.episodes:
            blocks += [f"### {escaped(episode.title)}"] * bool(episode.title)
            blocks += ["> " * said.is_note + escaped(said.text) for said in episode.lines]
        if chapter.health:
            rows = [
                [clip(printable(name), 20), "".join(map(_spark, shares))] for name, shares in chapter.health.items()
            ]
            blocks += [f"{escaped(recap.caption)}:", "\n".join(f"    {row}" for row in table(rows))]
    return "\n\n".join(blocks) + "\n"


def _bars(health: Health, left: int) -> Iterator[str]:
    for row, shares in enumerate(health.values()):
        width, top = _WIDTH / max(len(shares), 12), row * _ROW + 3
        for at, share in ((at, share) for at, share in enumerate(shares) if share is not None):
            start, height = f'<rect x="{left + at * width:.1f}" width="{width * 0.88:.1f}"', (_ROW - 6) * share
            yield f'{start} y="{top}" height="{_ROW - 6}" fill="{"#e8e8ee" if share else "#f3c9c5"}"/>'
            color = "#1e7355" if share > 0.34 else "#b5302a"
            yield f'{start} y="{top + _ROW - 6 - height:.1f}" height="{height:.1f}" fill="{color}"/>' * bool(share)


def _chart(health: Health, with_names: bool) -> str:
    left = _NAMES * with_names
    names = (f'<text y="{row * _ROW + 21}">{_text(clip(name, 15))}</text>' for row, name in enumerate(health))
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {left + _WIDTH} {len(health) * _ROW}"'
    return "".join(
        [head, ' role="img">' if with_names else ">", *(names if with_names else ()), *_bars(health, left), "</svg>"]
    )


def _text(words: str) -> str:
    return html.escape(printable(words))


def web_page(recap: Recap) -> str:
    """One file, which loads nothing."""
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(recap.title)}</title><style>{_STYLE}</style><h1>{_text(recap.title)}</h1>",
    ]
    for chapter in recap.chapters:
        parts += [f"<h2>{_text(chapter.title)}</h2>"] * bool(chapter.title)
        for episode in chapter.episodes:
            parts += [f"<h3>{_text(episode.title)}</h3>"] * bool(episode.title)
            for said in episode.lines:
                tag = "blockquote" if said.is_note else "p"
                parts.append(f"<{tag}>{_text(said.text)}</{tag}>")
        if chapter.health:
            caption = f"<figcaption>{_text(recap.caption)}</figcaption>"
            parts.append(f"<figure>{_chart(chapter.health, True)}{caption}</figure>")
    return "\n".join([*parts, "</html>\n"])


def _quoted(markup: str) -> str:
    return json.dumps(markup, ensure_ascii=False)


def _plain(words: str) -> str:
    return escape(printable(words))


def deck_files(recap: Recap) -> dict[str, str]:
    """`recap.toml`, and its pictures. Each evening is a sheet."""
    files, lines = {}, ["[deck]", f"name = {_quoted(printable(recap.title))}", 'color = "#3b4a6b"']
    for number, chapter in enumerate(recap.chapters):
        titles = f"title = {_quoted(_plain(clip(recap.title, 50)))}", f"subtitle = {_quoted(_plain(chapter.title))}"
        lines += ["[[sheet]]", *titles, 'icon = "book"', "size = 12"]
        for episode in chapter.episodes:
            for place, said in enumerate(episode.lines):
                text = f"*{_plain(said.text)}*" if said.is_note else _plain(said.text)
                heading = [f"heading = {_quoted(_plain(episode.title or 'Between fights'))}"] * (not place)
                lines += ["[[sheet.block]]", *heading, f"text = {_quoted(text)}"]
        if health := dict(list(chapter.health.items())[:20]):
            files[f"{number}.svg"], height = _chart(health, False), 135 * _ROW / _WIDTH
            lines += [
                "[[sheet.block]]",
                'kind = "diagram"',
                f"heading = {_quoted(_plain(recap.caption))}",
                f"height = {len(health) * height:.1f}",
            ]
            lines.append(
                f'box.bars = {{ kind = "art", art = "{number}.svg", left = 40, width = 135, fit = "contain" }}'
            )
            for row, name in enumerate(health):
                place_words = (
                    f'top = {row * height:.1f}, height = {height:.1f}, left = 0, width = 38, valign = "middle"'
                )
                lines.append(
                    f"box.name{row} = {{ text = {_quoted(_plain(clip(name, 15)))}, size = 11, {place_words} }}"
                )
    return files | {"recap.toml": "\n".join(lines)}
