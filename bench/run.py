"""Prints the table in docs/figures.md. Run it with `make bench`, on an idle Linux or macOS machine."""

import compileall
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from measure import Command, cold, memory, once, paired

ROOT = Path(__file__).parents[1]
DECKGEN, RESOLVE = (Path(sys.executable).with_name(name) for name in ("deckgen", "resolve"))
HELLO = "import typer\ndef main(name: str):\n    print(name)\ntyper.run(main)"
TYPST = "import sys, typst; _, s, o, f = sys.argv; typst.compile(s, output=o, font_paths=[f], ignore_system_fonts=True)"
DUEL = "".join(f'[[fighter]]\nname = "{name}"\nhealth = 100000\n' for name in ("Ana", "Bo"))
BOSS = """
system = "metatoy"
kit = "metatoy-spells"
fighter = [
    { name = "Hero", side = "party", count = 4, might = 3, health = 12, fortitude = 3 },
    { name = "Healer", side = "party", willpower = 3, health = 10, fortitude = 3, knows = ["MND"] },
    { foe = "drake" },
]
"""
# Each kind of input, and the smaller of its two sizes.
KINDS = {"plain.toml": 5400, "look.toml": 200, "tokens.toml": 500, "long.csv": 50, "arabic.csv": 300}
KINDS |= {f"list.{ending}": 1000 for ending in ("csv", "xlsx", "json", "yaml")}
# What is measured, our figure, the peer's or the baseline's, their unit, and the most that the ratio may be.
Row = tuple[str, float, float, str, float]


def prepare(function: str, *arguments: object) -> None:
    """Make a workload in another process: a child's peak memory starts from its parent's."""
    call = f"from pathlib import *; import workloads; workloads.{function}(*{arguments!r})"
    subprocess.run([sys.executable, "-c", call], cwd=Path(__file__).parent, check=True)


def build(folder: Path) -> Command:
    return [DECKGEN, "build", folder / "deck.toml", "--layout", "fronts", "--paper", "a4", "-o", folder]


def decks(work: Path) -> Iterator[Row]:
    spec = find_spec("font_source_sans_pro")
    assert spec and spec.origin
    for label, count, pictures, most in (
        ("540 cards", 540, 0, {"s": 1.5}),
        ("5,400 cards", 5400, 0, {"s": 0.7, "MiB": 0.2, "MB": 0.6}),
        ("54 cards, six PNGs", 54, 6, {"s": 0.9, "MB": 0.1}),
    ):
        folder = work / str(count)
        prepare("write_deck", folder, count, pictures)
        typst = [sys.executable, "-c", TYPST, folder / "deck.typ", folder / "typst.pdf", Path(spec.origin).parent]
        ours, peer = paired(build(folder), typst, 15)
        sizes = [(folder / name).stat().st_size / 1e6 for name in ("deck.pdf", "typst.pdf")]
        figures = {"s": ("time", ours.seconds, peer.seconds)}
        if "MiB" in most:
            figures["MiB"] = ("memory of all processes", memory(build(folder)), memory(typst))
        figures["MB"] = ("file size", sizes[0], sizes[1])
        for unit, target in most.items():
            what, mine, theirs = figures[unit]
            yield f"{label}: {what}, against Typst", mine, theirs, unit, target


def art(work: Path) -> Iterator[Row]:
    folder = work / "framed"
    prepare("write_framed", folder)
    deck = folder / "deck.toml"
    first = cold(build(folder))
    yield (
        "`pack` of 60 cards on four noisy SVG frames, against their first build",
        cold([DECKGEN, "pack", deck, "-o", folder]).seconds,
        first.seconds,
        "s",
        2,
    )
    again = []
    for _ in range(5):
        deck.write_text(deck.read_text().replace('"\nart = ', ' more"\nart = ', 1))
        again.append(once(build(folder)).seconds)
    yield "Those after an edit to the words, against the first build", median(again), first.seconds, "s", 0.2


def photographs(work: Path) -> Iterator[Row]:
    folder = work / "photographs"
    prepare("write_photographs", folder)
    decode = "import sys, PIL.Image\nfor name in sys.argv[1:]: PIL.Image.open(name).load()"
    ours, peer = paired(build(folder), [sys.executable, "-c", decode, *folder.glob("*.png")], 3)
    yield "20 PNGs of 3000 × 4000: memory, against the budget", ours.mebibytes, 350, "MiB", 1
    yield "The same: time, against decoding them in turn", ours.seconds, peer.seconds, "s", 1


def tenfold(work: Path) -> Iterator[Row]:
    """The worst ratio of each measure, over every kind of input."""
    times, peaks = [], []
    for kind, count in KINDS.items():
        commands = []
        for size in (10 * count, count):
            folder = work / f"{kind}-{size}"
            if kind == "plain.toml":
                prepare("write_deck", folder, size)
            else:
                prepare("write_kind", folder, kind, size)
            commands.append([DECKGEN, "build", folder / f"deck{Path(kind).suffix}", "-o", folder])
        large, small = once(commands[0]), min(once(commands[1]), once(commands[1]))
        times.append((large.seconds, small.seconds, kind))
        peaks.append((large.mebibytes, small.mebibytes, kind))
    for figures, what, unit in ((times, "time", "s"), (peaks, "memory", "MiB")):
        large_figure, small_figure, kind = max(figures, key=lambda figure: figure[0] / figure[1])
        yield f"Ten times the cards: {what}, worst of {len(KINDS)} kinds ({kind})", large_figure, small_figure, unit, 11


def pages(work: Path) -> Iterator[Row]:
    import editing
    import serving

    yield from editing.rows(work)
    yield from serving.rows(work)


def watch(work: Path) -> Iterator[Row]:
    deck, kit = work / "watched" / "house.toml", 'extends = "fastdraw"\n[[card]]\ncode = "KIK"\ndamage = "STR+{}"\n'
    deck.parent.mkdir()
    deck.write_text(kit.format(1))
    times = []
    with subprocess.Popen(
        [DECKGEN, "build", deck, "--watch", "-o", work], stdout=subprocess.PIPE, text=True
    ) as process:
        for line in process.stdout or ():
            if built := re.match(r"Built in (\d+) ms", line):
                times.append(float(built[1]))
                if len(times) > 9:
                    process.terminate()
                    break
                deck.write_text(kit.format(len(times) + 1))
    yield "Watch rebuild of FastDraw, against the budget", median(times[1:]), 200, "ms", 1


def table(work: Path) -> Iterator[Row]:
    ours, peer = paired([RESOLVE, "KIK7", "DEF4"], [sys.executable, "-c", HELLO, "world"], 61)
    yield "`resolve KIK7 DEF4`, against hello-world typer", ours.seconds, peer.seconds, "s", 1.1
    roster = work / "duel.toml"
    roster.write_text(DUEL)
    fight = [RESOLVE, "fight", roster, "--journal"]
    # From a line going in to its answer coming out, with the journal written and synced between.
    times = []
    with subprocess.Popen(
        [*fight, work / "timed.jsonl", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=1, text=True
    ) as process:
        assert process.stdin and process.stdout
        for _ in range(5020):
            started = time.perf_counter()
            process.stdin.write("KIK7 DEF4\n")
            assert '"ok": true' in process.stdout.readline()
            times.append((time.perf_counter() - started) * 1000)
    yield "A line near line 5, against the budget", median(times[4:24]), 20, "ms", 1
    yield "A line near line 5,000, against the budget", median(times[-20:]), 20, "ms", 1
    for count in (2000, 20_000):
        once([*fight, work / f"{count}.jsonl"], lines=b"KIK7 DEF4\n" * count)
    long, short = paired([RESOLVE, "resume", work / "20000.jsonl"], [RESOLVE, "resume", work / "2000.jsonl"], 3)
    yield "Resuming 20,000 lines, against 2,000", long.seconds, short.seconds, "s", 11


def odds(work: Path) -> Iterator[Row]:
    (work / "boss.toml").write_text(BOSS)
    for arguments, label, most in (
        (["simulate", work / "boss.toml"], "`resolve simulate`, five heroes and a drake", 30),
        (["balance"], "`resolve balance`", 5),
        (["balance", "--cards", "all"], "`resolve balance --cards all`", 16),
    ):
        ours, peer = paired([RESOLVE, *arguments], [sys.executable, "-c", HELLO, "world"], 5)
        yield f"{label}, against hello-world typer", ours.seconds, peer.seconds, "s", most


def refusals(work: Path) -> Iterator[Row]:
    import excesses

    yield from excesses.rows(work)


def main() -> None:
    # An installed package has its bytecode; a checkout may not.
    for package in ("card_data", "card_web", "deckgen", "resolve"):
        compileall.compile_dir(ROOT / package, quiet=1)
    print("| Measure | Ours | Other | Ratio | Target | Met |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as work:
        os.environ |= {"DECKGEN_CACHE": f"{work}/cache", "THROWDOWN_HOME": f"{work}/data"}
        for part in (decks, art, photographs, tenfold, watch, table, odds, pages, refusals):
            for what, ours, other, unit, most in (
                part(Path(work)) if part.__name__ in sys.argv or not sys.argv[1:] else ()
            ):
                met = "yes" if ours <= most * other else "**no**"
                print(
                    f"| {what} | {ours:.3g} {unit} | {other:.3g} {unit} | {ours / other:.2f} | {most:.3g} | {met} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
