import os
import signal
from contextlib import suppress

import pytest
from browsing import chromium
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A run in the background ignores Ctrl-C, and so would every command that it starts.
with suppress(ValueError):
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def _own_home(tmp_path_factory):
    """No test reads or writes the real user's settings, or depends on their locale."""
    home = tmp_path_factory.mktemp("home")
    os.environ.update(XDG_CONFIG_HOME=str(home / "config"), XDG_DATA_HOME=str(home / "data"), LANG="C.UTF-8")
    os.environ["DECKGEN_FONT_FOLDERS"] = str(home / "fonts")  # in place of the machine's own fonts
    os.environ["DECKGEN_CACHE"] = str(home / "cache")
    # Without its bytecode, each command that a test starts would compile the whole product again.
    for name in ("LC_ALL", "LC_PAPER", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(name, None)


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running
