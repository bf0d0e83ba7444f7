"""Makes the files that the page asked for, in a process of its own, so that editing goes on and it can be stopped.

It reads one JSON order from standard input, and writes lines of JSON: its progress, and then its result.
"""

import gc
import json
import os
import sys
import time
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import deckgen
from card_data.common.console import describe
from card_data.common.errors import InputError, Problem
from deckgen.editor.wording import fix_json, problem_json
from deckgen.exports.exporting import run_export
from deckgen.pipeline.batch import Result
from deckgen.pipeline.building import run_build
from deckgen.pipeline.options import Options
from deckgen.pipeline.paper.offsets import with_saved_offset
from deckgen.playtest.changes import changes

_TELL_EVERY = 0.1
_SHOWN_ELSEWHERE = ("columns", "question")


def _say(**said: object) -> None:
    try:
        print(json.dumps(said), flush=True)
    except OSError:  # the editor has gone, so nobody wants the files
        os._exit(1)


class _Teller:
    def __init__(self) -> None:
        self._last = 0.0

    def __call__(self, task: str, done: int, total: int) -> None:
        if time.monotonic() - self._last > _TELL_EVERY:
            self._last = time.monotonic()
            _say(progress=[task, done, total])


def _make(order: dict[str, Any], told: dict[str, Any]) -> Result:
    """What else the page should know goes to `told`."""
    what, folder, options, progress = order["what"], Path(order["output"]), Options(**order["options"]), _Teller()
    source = order["source"] if order["is_kit"] else Path(order["source"])
    if what == "cards":
        return run_build([source], folder, options, progress, with_saved_offset)
    if what == "changes":
        found = changes(source, order["since"], folder, options, progress)
        told |= {"lines": list(found.lines()), "since": found.since}
        return found.result
    if what == "fetch":
        return deckgen.fetch(order["lists"][0], progress=progress)
    if what == "translate":
        result = deckgen.translate(source, options.language or "", options=replace(options, language=None))
        told["lines"] = [str(result.outputs[0].path.absolute()), result.outputs[0].summary]
        return result
    if what == "pack":
        return deckgen.pack(source, output=folder, options=options, progress=progress)
    if what == "box":
        return deckgen.box(source, output=folder, options=options, sleeved=order["sleeved"])
    if what == "calibrate":
        return deckgen.calibrate(output=folder, options=options, landscape=order["landscape"])
    return run_export(what, source, folder, options, 300, None, progress, with_saved_offset)


def _downloads(result: Result, order: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """Each file with its summary. An export that is a folder becomes one zip."""
    if order["what"] in ("fetch", "translate") or not result.outputs:
        return []
    output = Path(order["output"])
    top = output / result.outputs[0].path.relative_to(output).parts[0]
    if not top.is_dir():
        return [(str(each.path), _summary_json(each.summary)) for each in result.outputs]
    packed = Path(order["scratch"]) / f"{top.name}.zip"
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted(result.files):
            archive.write(path, path.relative_to(top if order["what"] == "web" else output))  # itch.io wants it so
    summaries = dict.fromkeys(_summary_json(each.summary)["summary"] for each in result.outputs)
    return [(str(packed), {"summary": " ".join(summaries), "switch": None})]


def _summary_json(summary: str) -> dict[str, Any]:
    said = fix_json("", summary)
    return {"summary": said["fix"], "switch": said["switch"]}


def main() -> None:
    gc.disable()
    if not (line := sys.stdin.readline()):
        return
    order = json.loads(line)
    files: list[tuple[str, dict[str, Any]]] = []
    more: dict[str, Any] = {}
    try:
        result = _make(order, more)
        files, problems = _downloads(result, order), result.problems
    except InputError as error:
        problems = error.problems
    except OSError as error:
        problems = (Problem("file", describe(error).removeprefix("error: ")),)
    told = sorted((each for each in problems if each.kind not in _SHOWN_ELSEWHERE), key=lambda each: each.severity)
    _say(files=files, problems=list(map(problem_json, told)), told=more)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):  # Ctrl-C in the editor's terminal reaches this process too
        main()
