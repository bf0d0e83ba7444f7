"""Where what the programs remember for a user is kept."""

import os
from pathlib import Path


def data_folder() -> Path:
    if home := os.environ.get("THROWDOWN_HOME"):
        return Path(home)
    from platformdirs import user_data_path

    return user_data_path("throwdown-kit", appauthor=False)
