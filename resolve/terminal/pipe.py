"""A fight read from standard input, one line at a time."""

import codecs
import gc
import io
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import cast

from card_data.common import limits
from card_data.common.text import Text, encoding_of
from resolve.errors import Refused
from resolve.fights.fight import Fight
from resolve.fights.party.downtime import Between
from resolve.terminal.output import print_json, print_lines, reply_lines, warn
from resolve.views.display import HOUSE_NOTE, event_lines, kit_lines, summary
from resolve.views.reply import refusal


def input_lines() -> Iterator[str]:
    """Standard input's lines as they arrive. One that is too long is cut short, though not so short as to pass."""
    start, newlines = "", io.IncrementalNewlineDecoder(None, translate=True)
    for piece in _arriving(cast(io.BufferedReader, sys.stdin.buffer)):
        *lines, start = (start + newlines.decode(piece)).split("\n")
        yield from (line[: limits.LINE_CHARS + 2] for line in lines)
        start = start[: limits.LINE_CHARS + 2]
    if start:
        yield start


def _arriving(stream: io.BufferedReader) -> Iterator[str]:
    """The encoding is open for as long as all that has come is ASCII."""
    decoder = None
    while data := stream.read1(2**16):
        if decoder:
            yield decoder.decode(data)
        elif (encoding := encoding_of(data)) == "ascii":
            yield data.decode()
        else:
            decoder = codecs.getincrementaldecoder(encoding)("replace")
            text = Text(decoder.decode(data), encoding)
            if text.is_guessed:
                warn([str(replace(problem, line=None)) for problem in text.warnings("standard input")])
            yield text.text


def run(fight: Fight | Between, lines: Iterable[str], as_json: bool) -> int:
    """Answer each line. The result is the exit status: 2 if any line was refused."""
    status, marked = 0, False
    if not as_json and isinstance(fight, Fight):
        opening = summary(fight.state) if fight.last_line else [text for _, text in event_lines(fight.events())]
        print_lines([*kit_lines(fight.state.rules.kits), *opening])
    for number, line in enumerate(lines, 1):
        gc.freeze()  # the past is never garbage, and a search of 5,000 lines would hold one up for 60 ms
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
