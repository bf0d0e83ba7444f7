import gc
import os
import signal
from contextlib import suppress

import platformdirs
import pytest
from browsing import chromium
from hypothesis import HealthCheck, settings

from card_data.common.starting import start_quickly

start_quickly()
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A run in the background ignores Ctrl-C, and so would every command that it starts.
with suppress(ValueError):
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    gc.freeze()  # or each search for garbage goes through every test


@pytest.fixture(autouse=True, scope="session")
def _own_home(tmp_path_factory):
    """No test reads or writes the real user's settings or fights, or depends on their locale."""
    home = tmp_path_factory.mktemp("home")
    folders = ["HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "WIN_PD_OVERRIDE_APPDATA"]
    folders += [f"XDG_{kind}_HOME" for kind in ("CONFIG", "DATA", "CACHE", "STATE")]
    os.environ.update(dict.fromkeys(folders, str(home)), LANG="C.UTF-8")
    for folder in (platformdirs.user_config_path, platformdirs.user_data_path, platformdirs.user_cache_path):
        assert folder("throwdown-kit").resolve().is_relative_to(home.resolve())
    os.environ["DECKGEN_FONT_FOLDERS"] = str(home / "fonts")  # in place of the machine's own fonts
    os.environ["DECKGEN_CACHE"] = str(home / "cache")
    # Without its bytecode, each command that a test starts would compile the whole product again.
    for name in ("LC_ALL", "LC_PAPER", "THROWDOWN_HOME", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(name, None)


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running
