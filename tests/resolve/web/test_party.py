"""A party on the pages, while it is also kept at a terminal, and on its way back to a fight."""

import pytest
from hosted import hosted
from table_support import cli


@pytest.fixture(autouse=True)
def _band():
    cli("party", "band.toml", "new", "fastdraw", stdin="add Ana\nadd Bo")


def kept(*lines):
    return cli("party", "band.toml", "--json", stdin="\n".join([*lines, "status"])).json["fighters"]["Ana"]


def test_a_change_between_fights_is_never_shown_and_then_lost():
    with hosted() as host:
        host.post("camp", party="band.toml")
        host.join("Ana").line("give ana gold 1")
        kept("hurt ana 3")
        assert (
            "changed elsewhere" in host.post("ruling", status=409, ruling="give", fighter="ana", value="rope")["error"]
        )
        assert (host.state("Ana")["yours"], host.state()["fighters"]["Ana"]["health"]) == (["Ana"], 7)
        host.post("ruling", ruling="give", fighter="ana", value="rope")
    assert kept("hurt ana 1")["items"] == {"gold": 1, "rope": 1}
    with hosted("--resume") as host:
        assert (host.line("hurt ana 1")["fighters"]["Ana"]["health"], kept()["health"]) == (5, 5)


def test_the_page_says_which_heroes_a_fight_no_longer_keeps():
    with hosted("band.toml") as host:
        host.post("fight", system="fastdraw", foes={"Drunk": 1})
        kept("give ana rope")
        host.post("ruling", ruling="hurt", fighter="ana", value="2")
        assert "Ana changed elsewhere" in host.get("/api/page")["referee"]["warnings"][0]


def test_the_last_fight_can_be_mended_while_the_party_is_as_it_left_them():
    with hosted() as host:
        host.post("camp", party="band.toml")
        host.join("Ana").post("reopen", status=422)
        host.post("fight", system="fastdraw", foes={"Drunk": 1})
        for line in ("hurt ana 6", "flee drunk"):
            host.line(line)
        host.post("camp")
        host.line("rest long")
        assert "Undo those changes" in host.post("reopen", status=422)["error"]
        before = host.line("undo")["revision"]
        host.post("reopen", "Ana", 403)
        assert host.post("reopen")["revision"] > before
        host.line("fix #1 hurt ana 2")
    with hosted("--resume", seats=host.seats) as host:
        assert (host.state("Ana")["winner"], host.state("Ana")["yours"]) == ("party", ["Ana"])
        assert host.post("camp")["fighters"]["Ana"]["health"] == kept()["health"] == 8
    assert cli("recap", "band.toml").out.count("Drunk fled") == 1


def test_a_sheet_shows_attribute_points_until_they_are_placed():
    cli("party", "toys.toml", "new", "metatoy", stdin="add Cy")
    with hosted() as host:
        host.post("camp", party="toys.toml")
        said = []
        for line in ("level cy", "set cy agility 2", "set cy might 2"):
            host.line(line)
            said.append(host.get("/api/page")["sheets"]["cy"]["points"])
    assert said == ["2 attribute points to place", "1 attribute point to place", ""]
