"""What a release wrote into `output` is replaced like any other output."""

import shutil

import pytest
from printed import FIXTURES

import deckgen


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_every_kind_of_file_is_replaced_without_fuss(tmp_path, monkeypatch, release):
    shutil.copytree(FIXTURES / f"release-{release}" / "written", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    # Tabletop Simulator's pictures are named by their content, and stay for the games that were saved with them.
    before = {path: path.read_bytes() for path in tmp_path.glob("output/**/*.*") if "net-tts" not in path.parts[:-1]}
    before[tmp_path / "output/net-tts/net.json"] = (tmp_path / "output/net-tts/net.json").read_bytes()
    (tmp_path / "net.toml").write_text('[[card]]\nname = "Net"\ncode = "N"\ncount = 2')
    for command in (deckgen.build, deckgen.preview, deckgen.box, deckgen.pack):
        command("net.toml")
    for kind in ("png", "drivethru", "tts", "cut"):
        deckgen.export(kind, "net.toml")
    assert len(before) >= 8
    assert [path for path, data in before.items() if path.read_bytes() == data] == []
