"""What differs between systems. A test that one of them cannot show is skipped there, with the reason."""

import os
import sys
from pathlib import Path

import pytest

PYTHON = [sys.executable, "-P"]
WINDOWS = sys.platform == "win32"

needs_ctrl_c = pytest.mark.skipif(WINDOWS, reason="Windows sends Ctrl-C only through a console, to all who share it")
needs_caps = pytest.mark.skipif(WINDOWS, reason="Windows has no setrlimit, to fill a disk or cap a process")
needs_modes = pytest.mark.skipif(WINDOWS, reason="a file on Windows has no mode: it takes its folder's permissions")
needs_windows = pytest.mark.skipif(not WINDOWS, reason="only Windows keeps a file that is open from being replaced")


def settings_in(folder):
    """The variables that give a command its own settings."""
    return {"XDG_CONFIG_HOME": str(folder), "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(folder)}


def link(path, target):
    """Makes a symbolic link, or skips the test."""
    try:
        os.symlink(target, path, target_is_directory=Path(path).parent.joinpath(target).is_dir())
    except OSError:
        if not WINDOWS:
            raise
    if not os.path.islink(path):
        pytest.skip("Wine makes no links, and Windows only with a privilege")
    return Path(path)


def capped(name, most):
    """A `preexec_fn` that sets one of a process's limits, such as FSIZE. The test `needs_caps`."""
    import resource

    return lambda: resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))
