"""For `python -m` without `-P`, which looks for every module in the current folder first."""

import os
import sys


def leave_working_folder() -> None:
    """A deck that was downloaded may have a `random.py` beside it. Call this before anything else is imported."""
    here, home = os.getcwd(), os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
    if not sys.flags.safe_path and sys.path[0] == here != home:
        del sys.path[0]
