"""Where the program keeps what belongs to its user and to no deck."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return Path(os.environ.get("THROWDOWN_HOME") or user_data_path("throwdown-kit", appauthor=False))
