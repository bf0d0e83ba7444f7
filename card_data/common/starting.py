"""What a command does before it imports anything else."""

import gc
import os
import sys


def leave_working_folder() -> None:
    """`python -m` looks for every module there first, and a downloaded deck may have a `random.py` beside it."""
    here, home = os.getcwd(), os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
    if not sys.flags.safe_path and sys.path[0] == here != home:
        del sys.path[0]


def start_quickly() -> None:
    """Spares a command the work at its start that it never needs."""
    # Importing makes no garbage, and a build hardly any. A server or a long fight still has its own collected.
    gc.set_threshold(100_000)
    # pydantic would search every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
