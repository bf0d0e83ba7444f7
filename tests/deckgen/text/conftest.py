import pytest


@pytest.fixture
def installed(tmp_path_factory, monkeypatch):
    """The folder that stands for the machine's own fonts."""
    folder = tmp_path_factory.mktemp("installed")
    monkeypatch.setenv("DECKGEN_FONT_FOLDERS", str(folder))
    return folder
