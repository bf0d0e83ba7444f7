"""What a command may skip when it is the whole process."""

import sys
from types import ModuleType

_PLUGIN_LOADER = "pydantic.plugin._loader"


def skip_plugin_search() -> None:
    """Tell pydantic that it has no plugins, which our models never use.

    Its own switch for that still imports `importlib.metadata`, and with it a tenth of the time of a single round.
    """
    if _PLUGIN_LOADER not in sys.modules:
        loader = ModuleType(_PLUGIN_LOADER)
        vars(loader)["get_plugins"] = tuple
        sys.modules[_PLUGIN_LOADER] = loader
