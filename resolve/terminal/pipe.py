"""A fight read from standard input, one line at a time."""

import codecs
import gc
import io
import sys
from collections.abc import Iterable, Iterator
from typing import BinaryIO, cast

from card_data.common import limits
from resolve.errors import Refused
from resolve.fights.fight import Fight
from resolve.fights.party.downtime import Between
from resolve.terminal.output import print_json, print_lines, reply_lines, warn
from resolve.views.display import HOUSE_NOTE, event_lines, kit_lines, summary
from resolve.views.reply import refusal


def input_lines() -> Iterator[str]:
    """Standard input's lines as they arrive: UTF-8, or the UTF-16 or code page in which Windows saves text."""
    if sys.stdin is None:
        return
    raw = cast(io.BufferedReader, sys.stdin.buffer)
    start = raw.peek(2)[:2] if hasattr(raw, "peek") else b""
    wide = start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    encoding = "utf-16" if wide else "utf-8"
    fallback = "cp1252" if codecs.lookup(sys.stdin.encoding).name in ("utf-8", "ascii") else sys.stdin.encoding
    text = io.TextIOWrapper(cast(BinaryIO, raw), encoding, "replace" if wide else "surrogateescape")
    most = limits.LINE_CHARS + 2
    try:
        while line := text.readline(most):
            rest = line
            while rest and not rest.endswith("\n"):  # too long: it is refused, and its rest is not kept
                rest = text.readline(most)
            line = line.removesuffix("\n")
            if any("\udc80" <= character <= "\udcff" for character in line):
                line = line.encode("utf-8", "surrogateescape").decode(fallback, "replace")
            yield line
    finally:
        if not raw.closed:
            text.detach()


def run(fight: Fight | Between, lines: Iterable[str], as_json: bool) -> int:
    """Answer each line. The result is the exit status: 2 if any line was refused."""
    status, marked = 0, False
    if not as_json and isinstance(fight, Fight):
        opening = summary(fight.state) if fight.last_line else [text for _, text in event_lines(fight.events())]
        print_lines([*kit_lines(fight.state.rules.kits), *opening])
    for number, line in enumerate(lines, 1):
        gc.freeze()  # the past is never garbage, and looking through a long one would stall a line
        if not line.strip("\ufeff\u200b\x1a").strip():
            continue
        try:
            reply = fight.play(line)
        except Refused as reason:
            status = 2
            if as_json:
                print_json(refusal(reason))
            else:
                warn([f"error: line {number}: {reason}"])
            continue
        if as_json:
            print_json(reply.to_json())
        else:
            told = [text for _, text in reply_lines(reply)]
            marked = marked or any(event.house for event in reply.events)
            print_lines([*told, *(summary(reply.state) if reply.events else ())])
        if reply.command == "quit":
            break
    if marked:
        print_lines([HOUSE_NOTE])
    return status
