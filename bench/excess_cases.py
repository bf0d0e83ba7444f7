"""The excessive input for each command and route, with what its refusal must say."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from excess_files import (
    MIB,
    M,
    bmp,
    first_release_pdf,
    gif,
    journal,
    numbered,
    ods,
    party,
    png,
    stored,
    svg,
    woff,
    woff2,
    xls,
    xlsx,
    zipped,
)

ACCEPTED = ""  # in place of what a refusal says: the input is within the limits, and must be as cheap as a refusal
DUEL = '[[fighter]]\nname = "Ana"\nside = "party"\n[[fighter]]\nname = "Bo"\nside = "foes"\n'
# A file's content, the size of one that is all zeros, or what makes its content.
Content = str | bytes | int | Callable[[], str | bytes]
ONE, SHARED = "<c><v>1</v></c>", '<row><c t="s"><v>0</v></c></row>'
CARD = "".join(f'<row><c t="str"><v>{text}</v></c></row>' for text in ("name", "A"))
FORMATTED = '<row r="9#">' + '<c r="A9#" s="0"/>' * 24 + "</row>"
MERGED, TALL = "<mergeCells>{}</mergeCells>", '<mergeCell ref="A1:A9000"/>'
USES = '<g id="0"/>' + "".join(f'<g id="{n + 1}">' + f'<use href="#{n}"/>' * 9 + "</g>" for n in range(12))
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))
PHRASES = "source,translation,where\n"
WITH_ART = {"deck.toml": '[[card]]\nname = "A"\nart = "FILE"'}
WITH_FONT = {"deck.toml": '[deck]\nfont = "FILE"\n[[card]]\nname = "A"\ntext = "B"'}
PLAIN = {"deck.toml": '[[card]]\nname = "A"'}
GAME = 'system = "turns"\n[[card]]\ncode = "HIT"\nname = "Hit"\ndamage = "1d6"\n'
IN_GAME = {"r.toml": f'kit = "game.toml"\n{DUEL}'}
STATS = "[rules.fighter]\nhealth = 9\n"
DOUBLED = STATS + "s0 = 1\n" + "".join(f's{n + 1} = "max(s{n}, s{n}) + s{n} - s{n}"\n' for n in range(90))
WORDS = "".join(f'[keyword.k{n}]\nname = "K"\ntext = "{f"{{k{n + 1}}}" * 9}"\n' for n in range(15))
GRID = ("|a" * 90 + "|\n" + "|-" * 90 + "|\n") * 50
MANY = '[[card]]\nname = "A"\ntype = "X"\ncount = 50000\n[[card]]\nname = "B"\ntype = "Y"\ncount = 50000'
WIDE, LABELS = "name" + numbered(",c#", 499) + "\nA,1", numbered("x#:L,", 3000)

# A command and the files that it needs; then for each case its file, the content, and what the refusal says.
COMMANDS: list[tuple[str, dict[str, Content], list[tuple[str, Content, str]]]] = [
    ("deckgen build FILE", {}, [
        ("count.toml", '[[card]]\nname = "A"\ncount = 1000000000', "100,000"),
        ("dice.toml", 'extends = "metatoy"\n[[card]]\ncode = "UNA"\ndamage = "100000000d20"', "100"),
        ("large.csv", 51 * MIB, "50 MiB"),
        ("rows.csv", lambda: "name\n" + "AB\n" * 4_900_000, "100,000 cards"),
        ("lines.csv", lambda: "name\n" + "AB\n" * 16 * M, "5,000,000 lines"),
        ("columns.csv", lambda: "name,text\n" + "AB," * 16 * M, "500 columns"),
        ("quoted.csv", lambda: "name,text\n" + ("AB," * 10_000 + '"\n",') * 1600, "500 columns"),
        ("cells.csv", lambda: "name,text\n" + ("AB," * 499 + "C\n") * 30_000, "5,000,000 cells"),
        ("ragged.csv", lambda: "name,cost" + numbered(",c#", 498) + "\nA,1" * 99_000, "5,000,000 cells"),
        ("cell.csv", lambda: 'name,text\nA,"' + "word " * 9 * M, "characters"),
        ("markup.tsv", lambda: "name\ttext\nA\t" + "<b>é</b> {x} " * 3 * M, "1,000,000 characters"),
        ("name.json", lambda: json.dumps([{"name": "<i>a</i> b" * 4 * M}]), "characters"),
        ("header.tsv", lambda: "name\t" + "aB é" * 9 * M + "\nA\tB", "characters"),
        ("cyrillic.csv", lambda: ("имя,текст\n" + "Меч,Удар\n" * 4 * M).encode("cp1251"), "100,000 cards"),
        ("tables.csv", "name,text\nA,B\n\n" + numbered("name,text,cost#\nA,B,1\n\n", 20_000), "1,000 sheets"),
        ("copies.csv", "name,count\n" + "A,99999\n" * 1000, "100,000"),
        ("continued.csv", "name,text\nA," + "a\\n" * 6000, "limit of 50"),
        ("numbers.json", lambda: "[" + "10," * 16 * M + "1]", "limit"),
        ("lists.json", lambda: "[" + "[]," * 16 * M + "[]]", "limit"),
        ("records.json", lambda: "[" + "{}," * 4 * M + "{}]", "limit"),
        ("cards.json", lambda: "[" + '{"name":"A"},' * 1_500_000 + "{}]", "limit"),
        ("deep.json", "[" * M, "limit of 20"),
        ("keys.json", lambda: "{" + '"k":"v",' * 2 * M + '"k":"v"}', "100,000 cards"),
        ("comments.json", lambda: "//\n" * 16 * M + "[" * 30, "limit"),
        ("cards.jsonl", lambda: '{"name":"A"}\n' * M, "100,000 cards"),
        ("aliases.yaml", ALIASES, "5,000,000 cells"),
        ("deep.yaml", "[" * M, "limit of 20"),
        ("values.yaml", lambda: ("- [" + "a," * 499 + "a]\n") * 40_000, "5,000,000 cells"),
        ("cards.yaml", lambda: "cards:\n" + "  - name: A\n    text: B\n" * M, "100,000 cards"),
        ("second.yaml", lambda: "tags:\n  - a\ncards:\n" + "  - name: A\n    text: B\n" * M, "100,000 cards"),
        ("unpacked.xlsx", lambda: xlsx(strings=" " * 101 * MIB), "100 MiB"),
        ("rows.xlsx", lambda: xlsx(f"<row>{ONE}</row>" * 500_000), "100,000 cards"),
        ("empty-rows.xlsx", lambda: xlsx("<row/>" * 15 * M), "limit"),
        ("cells.xlsx", lambda: xlsx(f"<row>{ONE * 500}</row>" * 10_100), "3,000,000 XML elements"),
        ("empty-cells.xlsx", lambda: xlsx(f"<row>{'<c/>' * 500}</row>" * 36_000), "limit"),
        ("empty-strings.xlsx", lambda: xlsx(strings="<si/>" * 4_900_000), "limit"),
        ("fewer-rows.xlsx", lambda: xlsx("<row/>" * 1_900_000), "1,000,000 empty"),
        ("formatted-rows.xlsx", lambda: xlsx(CARD + numbered('<row r="9#" ht="9"/>', 1_900_000)), ACCEPTED),
        ("formatted-cells.xlsx", lambda: xlsx(CARD + numbered(FORMATTED, 170_000)), ACCEPTED),
        ("far-corner.xlsx", lambda: xlsx(CARD + '<row r="1048576"><c r="SF1048576"><v>1</v></c></row>'), ACCEPTED),
        ("all-merged.xlsx", lambda: xlsx(CARD, after=MERGED.format('<mergeCell ref="B1:XFD1048576"/>')), ACCEPTED),
        ("comment.xlsx", lambda: xlsx(f"<!--{('a' * M + '<') * 90}-->"), "limit"),
        ("columns.xlsx", lambda: xlsx(f"<row>{ONE * 4 * M}</row>"), "limit"),
        ("sparse.xlsx", lambda: xlsx('<row><c r="SF1"><v>1</v></c></row>' * 99_000), "5,000,000 cells"),
        ("sheets.xlsx", lambda: xlsx(sheets=100_000), "1,000 sheets"),
        ("styles.xlsx", lambda: xlsx(styles="<xf/>" * 19 * M), "limit"),
        ("fewer-styles.xlsx", lambda: xlsx(styles=f"<cellXfs>{'<xf/>' * 990_000}</cellXfs>"), "500,000"),
        ("strings.xlsx", lambda: xlsx(strings="<si/>" * 19 * M), "limit"),
        ("nested.xlsx", lambda: xlsx("<a>" * 9 * M + "</a>" * 9 * M), "limit"),
        ("attribute.xlsx", lambda: xlsx(f'<row a="{"a" * 90 * M}"/>'), "limit"),
        ("shared.xlsx", lambda: xlsx(SHARED * 99_000, f"<si><t>{'a ' * 9000}</t></si>"), "characters"),
        ("runs.xlsx", lambda: xlsx(SHARED * 99_000, f"<si>{'<r><t/></r>' * 50_000}</si>"), "empty"),
        ("merged.xlsx", lambda: xlsx(f"<row>{ONE}</row>" * 9000, after=MERGED.format(TALL * 999)), "cells"),
        ("hidden.xlsx", lambda: xlsx('<col hidden="1" min="1" max="9999"/>' * 900_000), "limit"),
        ("members.xlsx", lambda: zipped(dict.fromkeys(map(str, range(200_001)), "")), "200,000 files"),
        ("rows.ods", lambda: ods(rows=10**9), "100,000 cards"),
        ("columns.ods", lambda: ods(columns=10**9), "500 columns"),
        ("cells.ods", lambda: ods(rows=99_000, columns=500), "5,000,000 cells"),
        ("repeated.ods", lambda: ods("a " * 9000, rows=99_000), "characters"),
        ("spaces.ods", lambda: ods('a<text:s text:c="100"/>' * 4 * M), "limit"),
        ("empty-rows.ods", lambda: ods(more="<table:table-row/>" * 5 * M), "limit"),
        ("sparse.xls", lambda: xls(20_000, 255), "5,000,000 cells"),
        ("shared.xls", lambda: xls(6000, 0, "a " * 9000), "characters"),
        ("sheets.xls", lambda: xls(1, 0, sheets=1001), "1,000 sheets"),
    ]),
    ("deckgen build cards", {}, [
        ("cards/pixels.png", png(50_000), "64"),
        ("cards/{0..20} x9999.png", png(8), "100,000"),
        ("cards/{0..201000}.png", "", "100,000 cards"),
    ]),
    ("deckgen build deck.toml", WITH_ART, [
        ("large.png", 51 * MIB, "50 MiB"),
        ("large.gif", 51 * MIB, "50 MiB"),
        ("pixels.gif", gif(65_535), "64"),
        ("frame.gif", gif(1, 9000), "64"),
        ("frames.gif", lambda: gif(1, frames=3 * M), ACCEPTED),
        ("comment.gif", lambda: gif(1, before=b"!\xfe" + b"\xff" * 256 * 9000 + b"\0"), ACCEPTED),
        ("comments.gif", lambda: gif(1, before=b"!\xfe\1a\0" * 9 * M), "limit"),
        ("padding.gif", lambda: gif(1, before=bytes(48 * M)), "limit"),
        ("padding.jpg", lambda: b"\xff\xd8" + b"\xff" * 48 * M, "limit"),
        ("large.bmp", 51 * MIB, "50 MiB"),
        ("pixels.bmp", bmp(50_000, 50_000), "64"),
        ("top-down.bmp", bmp(9000, -9000), "64"),
        ("colours.bmp", bmp(1, 1, colours=2**31), "not a PNG"),
        ("runs.bmp", lambda: bmp(8000, 8000, b"\1\1" * 24 * M), "limit"),
        ("empty-rows.bmp", bmp(8000, 8000, b"\1\1\0\0" * 8000), "limit"),
        ("fewer-runs.bmp", lambda: bmp(2000, 1000, b"\1\1" * 990_000 + b"\0\2\xff\xff" * 9), ACCEPTED),
        ("large.svg", svg(" " * 6 * MIB), "5 MiB"),
        ("shapes.svg", svg("<g/>" * M), "20,000 shapes"),
        ("uses.svg", svg(USES), "20,000 shapes"),
        ("entities.svg", svg("&b;", '<!DOCTYPE s [<!ENTITY a "a"><!ENTITY b "&a;&a;">]>'), "entities"),
        ("tails.svg", svg(f"<desc/>{'a' * 20}" * 190_000), ACCEPTED),
        ("filters.svg", svg(f"<filter>{'<feFlood/>' * 201}</filter>"), "200 filter steps"),
    ]),
    ("deckgen build deck.toml", WITH_FONT, [
        ("large.ttf", 201 * MIB, "200 MiB"),
        ("faces.ttc", b"ttcf\0\1\0\0\xff\xff\xff\xff" + bytes(999), "fonts"),
        ("unpacked.woff", lambda: woff(300), "200 MiB"),
        ("unpacked.woff2", lambda: woff2(300), "200 MiB"),
    ]),
    ("deckgen build deck.toml", {"deck.toml": '[[card]]\nname = "A"\nicon = "own"'}, [
        ("icons/{0..20001}.svg", "", "20,000 files"),
    ]),
    ("deckgen build deck.toml --changed-since FILE", PLAIN, [
        ("large.pdf", 1025 * MIB, "1024 MiB"),
        ("zeros.pdf", 900 * MIB, "not a PDF"),
        ("pages.pdf", lambda: first_release_pdf(500_000), "200,000 pages"),
    ]),
    ("deckgen translate deck.toml fr", PLAIN, [
        ("large/deck.fr.csv", 51 * MIB, "50 MiB"),
        ("lines/deck.fr.csv", lambda: PHRASES + '"a","b",""\n' * 4 * M, "1,000,000 lines"),
        ("empty-lines/deck.fr.csv", lambda: "\n" * 48 * M + "a", "limit"),
        ("columns/deck.fr.csv", lambda: PHRASES + "ab," * 16 * M, "500 columns"),
        ("ragged/deck.fr.csv", PHRASES[:-1] + ",n" * 400 + "\n" + "a\n" * 900_000, "cells"),
        ("cell/deck.fr.csv", lambda: PHRASES + "A," + "b" * 48 * M, "characters"),
    ]),
    ("deckgen export cut FILE", {}, [
        ("count.toml", '[[card]]\nname = "A"\ncount = 1000000000', "100,000"),
        ("size.toml", '[deck]\nsize = "9000x9000mm"\n[[card]]\nname = "A"', "1500"),
    ]),
    ("deckgen check FILE", {}, [
        ("stats.toml", GAME + STATS + numbered("s# = 1\n", 50_000), "limit of 100"),
        ("pools.toml", GAME + numbered("[pool.p#]\nsize = 1\n", 20_000), "50"),
        ("foes.toml", GAME + numbered('[[foe]]\nname = "F#"\n', 20_000), "200"),
        ("conditions.toml", GAME + numbered("[condition.c#]\ntest = 1\n", 20_000), "200"),
        ("test.toml", GAME + "[rules]\ndice = 100\nsides = 100", "200"),
        ("actions.toml", GAME + STATS + "actions = 1000000000", "limit"),
        ("targets.toml", GAME + "targets = 1000000000", "200|100,000"),
        ("uses.toml", GAME + "uses = 1000000000", "100,000"),
        ("brackets.toml", GAME + f'roll = "{"(" * 99}1{")" * 99}"', "limit"),
        ("doubled.toml", GAME.replace("1d6", "s90") + DOUBLED, "Character sheet"),
        ("keywords.toml", '[[card]]\nname = "A"\ntext = "{k0}"\n' + WORDS, ACCEPTED),
        ("glossary.toml", PLAIN["deck.toml"] + numbered('\n[keyword.k#]\nname = "K#"\ntext = "a"', 20_000), "limit"),
        ("colours.toml", f'[[card]]\nname = "A"\ntext = "{"{color:red}a" * 1600}"', "overflow"),
        ("table.toml", f'[[card]]\nname = "A"\ntext = """\n{GRID}"""', "overflow|wider"),
        ("decklist.txt", numbered("99 Ember Fox #\n", 2000), "100,000"),
        ("latex.csv", "name,text\nA,$" + "\\frac{" * 3000 + "a" + "}{b}" * 100 + "$", "wider"),
    ]),
    ("deckgen check FILE --map each=pair", {}, [
        ("pairs.csv", numbered("Question #,Answer #,", 50) + "\n" + ("a,b," * 50 + "\n") * 2100, "100,000"),
    ]),
    (f"deckgen check FILE --map labels={LABELS}", {}, [("labels.csv", WIDE, "no column")]),
    (f"deckgen check FILE --map labels=C:{'x' * 30_000}", {}, [("long-label.csv", WIDE, "limit")]),
    (f"deckgen check FILE --map labels=C:{'a,' * 15_000}", {}, [("commas-label.csv", WIDE, "limit")]),
    (f"deckgen check FILE --map separator={':' * 30_000}", {}, [("long-separator.txt", "A:B", "5 characters")]),
    ("deckgen check FILE", {"codes.csv": "name,text\n" + numbered(f"N#,{'~' * 19_000}\n", 100)}, [
        ("long-legend.toml", f'[rows]\nfile = "codes.csv"\nlegend = {{ "~" = "{"x" * 200}" }}', "limit"),
    ]),
    ("deckgen check FILE --map separator=space", {}, [("spaces.txt", "a b\n" + "a " * 400_000, "500 columns")]),
    ("deckgen check FILE --map separator=:", {}, [
        ("separator-columns.txt", "name:text\n" + "a:" * 400_000, "500 columns"),
        ("separator-cells.txt", lambda: ("a:" * 499 + "b\n") * 30_000, "5,000,000 cells"),
        ("separator-ragged.txt", "name" + numbered(":c#", 499) + "\nA:1" * 99_000, "5,000,000 cells"),
    ]),
    ("deckgen check FILE", {"wide.csv": WIDE}, [
        ("labels.toml", '[rows]\nfile = "wide.csv"\n[rows.labels]\n' + numbered('x# = "L#"\n', 50_000), "no column"),
        ("legend.toml", '[rows]\nfile = "wide.csv"\n[rows.legend]\n' + numbered('x# = "L#"\n', 50_000), "200"),
        ("known-labels.toml", '[rows]\nfile = "wide.csv"\n[rows.labels]\n' + numbered('c# = "L#"\n', 499), ACCEPTED),
    ]),
    ("deckgen stats FILE --want type=X --hand 50000", {}, [("hand.toml", MANY, "limit of 500")]),
    ("deckgen stats FILE", {}, [
        ("fields.csv", "name" + numbered(",c#", 499) + numbered("\nA#" + ",1" * 499, 100), ACCEPTED),
    ]),
    *((f"deckgen export {kind} FILE", {}, [(f"{kind}.toml", MANY, "1,000")]) for kind in ("web", "vtt")),
    ("deckgen changes deck.toml --since FILE", PLAIN, [
        ("large.pdf", 1025 * MIB, "1024 MiB"),
        ("count.toml", '[[card]]\nname = "A"\ncount = 1000000000', "100,000"),
    ]),
    ("resolve odds HIT --roster r.toml", IN_GAME, [
        ("pool/game.toml", GAME + 'needs = 50\n[rules]\ndice = 100\nsides = 100\ncounts = 50', ACCEPTED),
        ("product/game.toml", GAME.replace("1d6", "*".join(["99999"] * 20)), ACCEPTED),
        ("dice/game.toml", GAME.replace("1d6", "max(9d100, 9d100) * 9d100"), "limit"),
    ]),
    ("resolve simulate FILE -n 1000000000", {}, [("fights.toml", DUEL, "1,000,000")]),
    ("resolve recap FILE", {}, [
        ("large.jsonl", 201 * MIB, "200 MiB"),
        ("torn.jsonl", lambda: journal("xy\n" * M), "damaged"),
    ]),
    ("deckgen fetch FILE --allow-private", {}, [
        ("pictures.csv", "name,art\n" + numbered("A#,HERE/#.png\n", 5001), "5,000"),
        ("endless.csv", "name,art\n" + numbered("A#,HERE/endless/#.png\n", 8), "50 MiB"),
    ]),
    ("deckgen fetch HERE/FILE --allow-private", {}, [
        ("stated", "", "50 MiB"),
        ("endless", "", "50 MiB"),
        ("redirect", "", "10 times"),
    ]),
    ("resolve party FILE", {}, [
        ("large.toml", 2 * MIB, "1 MiB"),
        ("count.toml", '[[fighter]]\nname = "A"\ncount = 100000', "200"),
        ("heroes.toml", numbered('[[fighter]]\nname = "A#"\n', 30_000), "200"),
    ]),
    ("resolve party p.toml rest", {"p.toml": DUEL}, [
        ("large/p.party.jsonl", 201 * MIB, "200 MiB"),
        ("lines/p.party.jsonl", lambda: party("\n" * 190 * M + "x\n"), "limit"),
        ("line/p.party.jsonl", lambda: party("[" + "[]," * 60 * M + "0]\n"), "limit"),
        ("heroes/p.party.jsonl", party("".join(
            f'{{"n":{n},"heroes":{{"h{n}":{{}}}}}}\n' for n in range(1, 30_000))), ACCEPTED),
    ]),
    ("resolve party FILE heal ana 1000d1000", {}, [("dice.toml", DUEL, "100 dice")]),
    ("resolve resume FILE", {}, [
        ("large.jsonl", 201 * MIB, "200 MiB"),
        ("zeros.jsonl", 199 * MIB, "journal"),
        ("lines.jsonl", lambda: journal("xy\n" * 60 * M), "limit"),
        ("torn.jsonl", lambda: journal("xy\n" * M), "damaged"),
        ("line.jsonl", lambda: journal("[" + "[]," * 60 * M + "0]\n"), "limit"),
        ("fighters.jsonl", journal(fighters=[{"name": "A", "count": 100_000}] * 10_000), "damaged"),
        ("typed.jsonl", journal(json.dumps({"n": 1, "line": "roll " + "1d6+" * M})), "10,000 characters"),
    ]),
    ("resolve serve f.jsonl --resume --no-browser --port 0", {"f.jsonl": journal()}, [
        ("large/f.seats.json", 2 * MIB, "1 MiB"),
        ("phones/f.seats.json", lambda: stored("served-v1.seats.json", phones=[{}] * 250_000), "damaged"),
    ]),
]  # fmt: skip

# Lines for the prompt of a Metatoy fight, and for the referee's page.
LINES = [
    ("roll 100000000d20", "100"),
    ("roll 1d99999999", "1,?000"),
    ("roll " + "100d1000+" * 20 + "1", "100"),
    ("roll " + "1+" * 400 + "1d6", "200"),
    ("check ana might 99999999999", "100,000"),
    ("check ana might" + "+adv" * 2000 + " 9", "1,000 characters"),
    ("tag ana prone 99999999999", "100,000"),
    ("tag ana " + "x" * 900, "60"),
    ("hit bo 99999999999", "100,000"),
    ("hit bo 1000d1000", "100"),
    ("hit " + "1d1+" * 240 + "x", "hit"),
    ("note " + "x" * 5000, "1,000 characters"),
    ("note " + "x" * 500_000, "10,000 characters"),
    ("add Rat count=100000", "200"),
    ("give ana gold 99999999999999", "999,999,999"),
    ("give ana " + "x" * 900, "60"),
    ("level ana 99999999999", "100,000"),
    ("fix #" + "9" * 900 + " pass", "line|not an action"),
    ("RNG " + "+".join("1" * 4000), "impossible|limit"),
    ("fix " * 2400, "fix|fight"),
]

LONG, VAST = "x" * 900_000, 10**30
ROUTES = ["deck", "start", "faces", "card", "form", "search", "template", "looks", "chances", "icons", "art", "gallery"]
ROUTES += ["picture", "job", "page", "download", "open", "new", "change", "undo", "redo", "order", "offset"]
ROUTES += ["table", "groups", "tuck_box", "rulebook", "rules", "question", "answer", "tabletop", "stats", "versions"]
ROUTES += ["rosters", "saved_offset", "fights", "fight"]
TYPED = {"do": "set", "subject": {"form": "card", "card": 1}, "was": ""}
# A path, its body or None for a GET, and what the refusal says. A number is a length that is stated and not sent.
EDITOR: list[tuple[str, Any, str]] = [
    *((f"/api/{name}", 2 * MIB, "1 MiB") for name in ROUTES),
    *((f"/api/{name}", 51 * MIB, "50 MiB") for name in ("upload", "drop")),
    *((f"/api/{name}", {"words": LONG}, "20,000 characters") for name in ("search", "icons", "new")),
    *((f"/api/{name}?card={VAST}", None, "card") for name in ("card", "template", "looks", "chances")),
    *((f"/api/{name}?job={VAST}&page={VAST}", None, "files") for name in ("job", "page", "download")),
    *((f"/api/{name}", {"name": "x" * 19_000}, "limit|no file") for name in ("open", "art")),
    *((f"/api/{name}{'x' * 9000}", png(8), "picture|folder") for name in ("upload?name=", "drop?name=a.png&folder=")),
    ("/api/deck", b"[" * M, "request"),
    ("/api/deck", partial(iter, [bytes(MIB)] * 2), "1 MiB"),
    ("/api/faces", {"cards": [0] * 300_000}, ACCEPTED),
    ("/api/faces", {"cards": ["x"] * 200_000}, "request"),
    ("/api/search", {"words": "a " * 9000}, ACCEPTED),
    ("/api/icons", {"words": "ab " * 6000}, ACCEPTED),
    (f"/api/picture?name=FACE&pixels={10**400}", None, ACCEPTED),
    ("/api/change", {"change": TYPED | {"key": "count", "value": "1000000000"}}, "100,000"),
    ("/api/change", {"change": TYPED | {"key": "text", "value": LONG}}, "20,000 characters"),
    ("/api/change", {"change": {"do": "cells", "cells": [[1, "a", "", ""]] * 20_001}}, "20,000 cells"),
    ("/api/change", {"change": {"do": "cells", "rows": [{}] * 100_001}}, "limit"),
    ("/api/change", {"change": {"do": "copy", "cards": [1] * 99_000}}, ACCEPTED),
    ("/api/answer", {"maps": ["name=a"] * 90_000}, "limit|list"),
    ("/api/stats", {"maps": ["name=a"] * 90_000, "hand": VAST}, ACCEPTED),
    ("/api/offset", {"choices": {"offset": "9999,9999"}}, "10"),
    ("/api/upload?name=a.png", png(50_000), "64"),
    ("/api/upload?name=a.svg", svg(USES).encode(), "20,000 shapes"),
    ("/api/drop?name=a.yaml", ALIASES.encode(), "5,000,000 cells"),
    ("/api/drop?name=a.ods", lambda: ods(rows=99_000, columns=500), "5,000,000 cells"),
    ("/api/drop?name=a.csv", lambda: b"AB\n" * 4 * M, "100,000 cards"),
    *((path, 2 * MIB, "1 MiB") for path in ("/", "/events", "/static/TOKEN/main.js")),
]  # fmt: skip
MOVE, PLAN = {"revision": 0}, {"revision": 0, "system": "fastdraw"}
FOLLOW = MOVE | {"party": "band.toml"}
# A party whose game has lost the stat `mark`.
ANA = {"joined": True, "changed": {"turns:mark": [4, None]}, "ruled": ["turns:stat.mark"]}
BAND = {
    "game.toml": GAME + STATS + "might = 1",
    "band.toml": 'kit = "game.toml"',
    "band.party.jsonl": party(json.dumps({"n": 1, "line": "add Ana", "heroes": {"Ana": ANA}}) + "\n"),
}
POSTS = ("join", "pick", "ki", "free", "line", "late", "settings", "fight", "follow")
TABLE: list[tuple[str, Any, str]] = [
    *((f"/api/{name}", 2 * MIB, "1 MiB") for name in (*POSTS, "state", "page", "events", "cards", "setup")),
    *((path, 2 * MIB, "1 MiB") for path in ("/", "/static/TOKEN/invitation", "/static/TOKEN/fonts/Bold")),
    *((f"/api/{name}", b"[" * M, "request") for name in POSTS),
    *((f"/api/{name}", MOVE | {"fighter": LONG}, "10,000 characters") for name in ("join", "free", "late")),
    *(("/api/line", MOVE | {"line": line}, says) for line, says in LINES if not line.startswith(("check", "RNG"))),
    ("/api/line", partial(iter, [bytes(MIB)] * 2), "1 MiB"),
    ("/api/line", MOVE | {"line": "KIK7 " * 1900}, "throw"),
    ("/api/pick", MOVE | {"throw": LONG}, "10,000 characters"),
    ("/api/pick", MOVE | {"throw": "KIK" + "+KCB" * 2400}, "Ki"),
    ("/api/ki", MOVE | {"use": LONG}, "10,000 characters"),
    ("/api/settings", {"address": LONG}, "not at"),
    ("/api/fight", PLAN | {"heroes": ["A"] * 200_000}, "200"),
    ("/api/fight", PLAN | {"heroes": [LONG]}, "limit"),
    ("/api/fight", PLAN | {"foes": {"drunk": 200, "gunhand": 200}}, "200"),
    ("/api/fight", PLAN | {"distance": "9" * 900_000}, "distance|limit"),
    ("/api/follow", MOVE | {"party": LONG}, "no party"),
    ("/api/follow", FOLLOW | {"old": LONG}, "in doubt"),
    ("/api/follow", FOLLOW | {"old": "mark", "new": LONG}, "10,000 characters"),
    ("/api/follow", FOLLOW | {"old": "mark", "new": "a " * 4900}, "no stat"),
    ("/api/follow", FOLLOW | {"undo": True}, "no answer"),
    ("/static/TOKEN/pictures/" + "9" * 5000, None, "Not Found"),
]
