"""What the page is told for a playtest: the table, what the deck holds, and its earlier versions."""

from collections.abc import Sequence

from card_data.common.errors import InputError
from deckgen.editor.changes.fields import Json
from deckgen.editor.deck import OpenDeck
from deckgen.editor.faces import Pictures
from deckgen.exports.tables.setting import check_pieces, setting_json, setting_of
from deckgen.pipeline.history import builds_of
from deckgen.playtest.stats import Holdings, card_piles, copies_in

_PLAYERS = (1, 2)


def tabletop_json(deck: OpenDeck, pictures: Pictures) -> Json:
    version, faces = deck.readable()
    check_pieces(copies_in(version.kit.entries))
    copies = [
        copy._replace(player=player)
        for entry in version.kit.entries
        for player in (_PLAYERS if entry.card.per_player else (0,))
        for copy in (faces.copies_of(entry) if entry.card.count else []) * entry.card.count
    ]
    return setting_json(setting_of(version.kit, copies), pictures.name)


def stats_json(deck: OpenDeck, pile: str, wants: Sequence[str], hand: int | None) -> Json:
    """Each bar has its value, its copies and its cards."""
    version = deck.readable()[0]
    numbers = {id(entry): card for card, entry in version.entries.items()}
    piles = list(card_piles(version.kit))
    held = Holdings(version.kit, pile if pile in piles else None)
    charts = [
        {
            "key": key,
            "title": title,
            "mean": mean,
            "bars": [[value, copies_in(own), [numbers[id(each)] for each in own]] for value, own in bars.items()],
        }
        for key, title, bars, mean in held.charts()
    ]
    try:
        chance = held.chance_words(wants, hand) if wants else ""
        wanted = [numbers[id(each)] for each in held.wanted(wants)] if wants else []
    except InputError as error:
        chance, wanted = error.problems[0].message, []
    return {"piles": piles, "cards": held.total, "charts": charts, "chance": chance, "wanted": wanted}


def versions_json(deck: OpenDeck) -> list[str]:
    """Those that were named come first."""
    builds = sorted(builds_of(deck.readable()[0].kit), key=lambda build: not build.name)
    return list(dict.fromkeys(build.title for build in builds))
