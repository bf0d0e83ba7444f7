"""The `resolve` command."""

import gc
import os
import sys
from collections.abc import Sequence

from card_data.common.starting import start_quickly


def main(arguments: Sequence[str] | None = None) -> None:
    """The entry point. Without `arguments` it is the whole process, and reads its own."""
    if arguments is None:
        start_quickly()
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on the solver's small matrices, threads cost a tenth
    from card_data.common import console
    from resolve.terminal.command_line import run

    console.run(lambda: run(list(sys.argv[1:] if arguments is None else arguments)))
    if arguments is None:
        gc.freeze()  # Python's search for garbage as it exits is 6% of a round
