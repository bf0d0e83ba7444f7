"""`new`: a commented deck to start from."""

import json
import re
from pathlib import Path

from card_data.common.errors import closest, excerpt, refusal
from card_data.model.builtin import EXAMPLES, GAMES, HOME, KITS, LOOKS
from deckgen.authoring.list_starter import deck_for_list
from deckgen.exports.pixels import safe_name
from deckgen.pipeline.batch import Batch, Result
from deckgen.pipeline.looks import look_named
from deckgen.pipeline.options import Options

_STARTERS = Path(__file__).parent / "starters"
BLANK_GAME = "game"
_TWO_FIGHTERS = 'kit = "game"\n\n[[fighter]]\nname = "Hero"\nside = "party"\n\n[[fighter]]\nfoe = "Enemy"\n'


def _game(name: str, file: str, title: str) -> tuple[str, dict[str, bytes]]:
    """A whole game under a title of one's own, and a roster that plays by it."""
    roster = "fighters.toml" if file.lower() == "fight.toml" else "fight.toml"
    is_blank = name == BLANK_GAME
    about, _, game = ((_STARTERS if is_blank else HOME) / f"{name}.toml").read_text("utf-8").partition("format =")
    game = re.sub("(?m)^name = .*", lambda _: f"name = {json.dumps(title, ensure_ascii=False)}", game, count=1)
    uses = f'#\n#   deckgen build "{file}"    prints it\n#   resolve fight {roster}    plays by it\n'
    fighters = _TWO_FIGHTERS if is_blank else (EXAMPLES / f"{name}.toml").read_text("utf-8")
    fighters = fighters.replace(f'"{name}"', json.dumps(file, ensure_ascii=False))
    return f"{about}{uses}format ={game}", {roster: fighters.encode("utf-8")}


def new(
    folder: str | Path, kit: str | Path | None = None, *, options: Options | None = None, title: str = ""
) -> Result:
    """Write a starter deck into `folder`. Nothing is ever overwritten.

    `kit` is a built-in kit to extend, a game to copy (`game` is a blank one), a look, or a list or a folder of
    pictures to make a deck of. Its `title` is by default the folder's name.
    """
    batch, name = Batch(Path(folder), []), Path(folder).resolve().name or "Deck"
    file, title = f"{safe_name(name, 'deck')}.toml", title or name[0].upper() + name[1:]
    copies: dict[str, bytes] = {}
    if kit is None or (isinstance(kit, str) and kit.lower() in KITS):
        text = (_STARTERS / f"{kit.lower() if kit else 'deck'}.toml").read_text("utf-8").replace("FILE", file)
        text = text.replace('"NAME"', json.dumps(title, ensure_ascii=False))
        if kit is None:
            copies["art/night.svg"] = (_STARTERS / "night.svg").read_bytes()
    elif isinstance(kit, str) and kit.lower() in (BLANK_GAME, *GAMES) and not Path(kit).is_file():
        text, copies = _game(kit.lower(), file, title)
    elif isinstance(kit, str) and (look := look_named(kit)) and not Path(kit).exists():
        text = (_STARTERS / "looks" / "deck.toml").read_text("utf-8").replace("LOOK", look).replace("FILE", file)
        text = text.replace('"NAME"', json.dumps(title, ensure_ascii=False))
        # The mark tells Excel that it is UTF-8.
        copies["cards.csv"] = (_STARTERS / "looks" / f"{look}.csv").read_text("utf-8").encode("utf-8-sig")
    elif Path(kit).suffix or Path(kit).exists():
        text, copies, batch.problems = deck_for_list(Path(kit), batch.folder / file, options or Options())
    else:
        match = closest(str(kit), names := (*KITS, BLANK_GAME, *GAMES, *LOOKS))
        fix = f'Did you mean "{match}"?' if match else f"Use one of: {', '.join(names)}. Or name a list's file."
        raise refusal(f'There is no built-in kit "{excerpt(kit)}".', fix)
    batch.add(file, text.encode("utf-8", "replace"), f'Edit it, then run: deckgen build "{batch.folder / file}"')
    for copy, data in copies.items():
        batch.add(copy, data)
    if taken := next((path for path in batch.files if path.exists()), None):
        raise refusal(f"{taken} already exists.", "Choose another folder.")
    return batch.write()
