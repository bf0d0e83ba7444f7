"""One running editor for each file of tests."""

import pytest
from editing import editor_in


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    with editor_in(tmp_path_factory.mktemp("root")) as running:
        yield running
