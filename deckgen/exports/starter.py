"""`new`: a commented deck to start from."""

import json
from pathlib import Path

from card_data.common.errors import excerpt, refusal, suggest
from card_data.model.builtin import KITS
from deckgen.exports.pixels import safe_name
from deckgen.pipeline.batch import Batch, Result

_STARTERS = Path(__file__).parent / "starters"


def new(folder: str | Path, kit: str | None = None) -> Result:
    """Write a starter deck into `folder`, or one that extends a built-in kit. Nothing is ever overwritten."""
    if kit is not None and kit.lower() not in KITS:
        raise refusal(f'There is no built-in kit "{excerpt(kit)}".', suggest(kit, KITS))
    batch, name = Batch(Path(folder), []), Path(folder).resolve().name or "Deck"
    file = f"{safe_name(name, 'deck')}.toml"
    text = (_STARTERS / f"{kit.lower() if kit else 'deck'}.toml").read_text("utf-8").replace("FILE", file)
    text = text.replace('"NAME"', json.dumps(name[0].upper() + name[1:], ensure_ascii=False))
    batch.add(file, text.encode("utf-8", "replace"), f'Edit it, then run: deckgen build "{batch.folder / file}"')
    if kit is None:
        batch.add("art/night.svg", (_STARTERS / "night.svg").read_bytes())
    if taken := next((path for path in batch.files if path.exists()), None):
        raise refusal(f"{taken} already exists.", "Choose another folder.")
    return batch.write()
