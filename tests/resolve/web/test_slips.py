"""The pages as people really use them: a second tap, a sheet opened again, a correction, a stale page."""

import pytest
from hosted import hosted
from playwright.sync_api import expect
from table_support import cli, roster_file
from tapping import SCREEN, confirm, rule, seated, sound, tap, typed

CAST = {"Ana": "side=party fortitude=3", "Bo": "side=gang", "Cy": "side=gang"}


def draws(state):
    return {
        event["actor"]: event["text"].split("draw ")[1].split()[0]
        for event in state["events"]
        if "draw " in event["text"]
    }


def test_a_pick_that_is_opened_again_keeps_its_target_and_its_ki(visit):
    with hosted(roster_file(**CAST)) as host:
        ana = seated(visit, host, "Ana")
        tap(ana, "Punch", "Cy")
        ana.get_by_role("button", name="Focus").last.click()
        confirm(ana, "Punch at Cy")
        tap(ana, "Punch", "Power +1 damage")
        confirm(ana, "Punch at Cy")
        expect(ana.locator(".status h2")).to_have_text("Punch at Cy, Focus, Power")


def test_a_throw_that_is_typed_again_never_takes_a_phones_seat():
    with hosted(roster_file()) as host:
        host.join("Ana").line("PUN3")
        assert (host.line("PUN8")["waiting"], host.state()["round"]) == (["Ana"], 0)
        assert draws(host.pick("Ana", "DEF1")) == {"Ana": "1", "Bo": "8"}


@pytest.mark.parametrize(("mend", "waiting"), [("undo", ["Bo", "Cy"]), ("fix KIK9", ["Bo"])])
def test_undo_and_fix_mean_a_pick_that_waits(mend, waiting):
    with hosted(roster_file(**CAST)) as host:
        host.line("DEF1 DEF2 DEF3")
        host.join("Ana", "Bo").pick("Ana", "PUN5")
        host.line("cy:KIK2")
        after = host.line(mend)
        assert (after["round"], after["waiting"], "pick for Cy" in after["message"]) == (1, waiting, True)
        host.pick("Bo", "DEF4")
        last = host.line("DEF7") if "Cy" in waiting else host.state()
        assert draws(last) == {"Ana": "5", "Bo": "4", "Cy": "7" if "Cy" in waiting else "9"}


def test_dice_that_are_called_out_are_added(visit):
    with hosted(roster_file("metatoy", distance="close", Ana="side=party", Orc="")) as host:
        host.line("init 12")
        ana = seated(visit, host, "Ana")
        tap(ana, "Melee", "Real dice")
        ana.get_by_label("Your roll: 2d6").fill("1+2")
        confirm(ana, "Melee at Orc")
        assert host.state()["fighters"]["Orc"]["health"] == 8


def test_eight_tabs_of_one_browser_all_keep_up(visit):
    with hosted(roster_file()) as host:
        tabs = [visit(host, "referee")]
        for _ in range(7):
            tabs.append(tabs[0].context.new_page())
            tabs[-1].goto(tabs[0].url)
        typed(tabs[-1], "KIK7 DEF4")
        for page in tabs:
            expect(page.locator("h1")).to_contain_text("Round 2")


def test_quick_taps_all_count_or_say_that_they_did_not(visit):
    with hosted(roster_file()) as host:
        page = visit(host, "referee")
        tap(page, "Rule on Bo")
        page.wait_for_timeout(500)
        page.get_by_role("button", name="Hurt").evaluate("hurt => [1, 2, 3, 4].forEach(() => hurt.click())")
        expect(page.locator("#sheet .health")).to_have_text("9/10")
        expect(page.get_by_role("alert")).to_contain_text("did not count")


def test_a_stale_page_mends_nothing():
    with hosted(roster_file()) as host:
        host.line("KIK7 DEF4")
        for route, body in (("line", {"line": "fix #1 DEF1 DEF1"}), ("camp", {}), ("ruling", {"ruling": "undo"})):
            host.post(route, status=409, revision=0, **body)
        assert host.state()["fighters"]["Bo"]["health"] == 7


@pytest.mark.parametrize("who", ["Ana", "table", "join"])
def test_the_party_is_the_referees_alone(who):
    with hosted(roster_file()) as host:
        host.join("Ana").post("camp", who, 403)
        host.post("fairness", who, 403, system="fastdraw")
        assert [host.ask(f"/api/{route}", token=host.token(who)).status for route in ("parties", "lines")] == [403] * 2


def test_a_campaign_on_the_pages_alone(visit):
    with hosted("--seed", 1) as host:
        page = visit(host, "referee", SCREEN)
        tap(page, "Choose a party", "Metatoy")
        tap(page, "A new hero")
        page.get_by_label("Name").fill("Ana")
        tap(page, "warrior Might or Agility")
        rule(page, "Join the party")
        page.get_by_label("Might", exact=True).fill("2")
        rule(page, "Save Might")
        expect(page.get_by_role("button", name="Save Might")).to_be_hidden()
        page.get_by_label("Item", exact=True).fill("gold")
        page.get_by_label("How many").fill("20")
        rule(page, "Give")
        expect(page.get_by_label("Item", exact=True)).to_have_value("")
        sound(page)
        before = host.state()["fighters"]["Ana"]["max_health"]
        page.get_by_label("Health for a level").fill("3")
        rule(page, "Gain a level")
        rule(page, "Healing")
        page.get_by_label("Agility", exact=True).fill("3")
        page.get_by_label("Willpower", exact=True).fill("0")
        phone = seated(visit, host, "Ana")
        expect(phone.locator(".character")).to_contain_text("gold")
        sound(phone)
        tap(page, "Close")  # with two stats that were not saved yet
        expect(phone.locator(".figures").first).to_contain_text("Might2Agility3Intellect1Willpower0")
        tap(page, "Set up a fight", "One more Kobold", "The foes")
        page.keyboard.press("Escape")
        tap(page, "Set up a fight")
        expect(page.locator(".verdict")).to_contain_text("the party wins")
        confirm(page, "Begin, against 1 foe")
        expect(page.locator("h1")).to_contain_text("Round 1")
        for line in ("hurt ana 2", "note dusk", "flee kobold"):
            typed(page, line)
        tap(page, "Story")
        page.locator("#sheet button.entry").last.click()
        page.get_by_label("As it should have been").fill("hurt ana 4")
        tap(page, "Mend", "Done")
        rule(page, "Back to the party")
        expect(page.locator("h1")).to_contain_text("Between fights")
        tap(page, "Story")
        rule(page, "Back to the last fight")
        rule(page, "Back to the party")
        expect(phone.locator(".me .health")).to_have_text(f"{before + 1}/{before + 5}")
        with page.expect_download() as download:
            page.get_by_role("link", name="Recap").click()
        told = download.value.path().read_text("utf-8")
        assert [words in told for words in ("Surprise caught", "Kobold fled", "dusk", "Ana joined")] == [True] * 4
        file = host.get("/api/page")["referee"]["party"]
    ana = cli("party", file, "status", "--json").json["fighters"]["Ana"]
    assert (9 <= before <= 14, ana["health"], ana["level"], ana["items"]) == (True, before + 1, 2, {"gold": 20})


@pytest.mark.parametrize(
    ("item", "count", "held"),
    [("50 ft rope", "", {"50 ft rope": 1}), ("Sword +1", "2", {"sword +1": 2}), ("20 gold", "", {"gold": 20})],
)
def test_an_item_has_the_name_that_was_put_in_its_box(item, count, held):
    with hosted(roster_file(**CAST)) as host:
        host.post("ruling", ruling="give all", value=item, detail=count)
        assert [each["items"] for each in host.state()["fighters"].values()] == [held, {}, {}]


def test_a_card_that_was_opened_with_no_server_can_be_played_once_it_is_back(visit):
    with hosted(roster_file()) as host:
        ana = seated(visit, host, "Ana")
        ana.route("**/api/form*", lambda route: route.abort())
        tap(ana, "Punch")
        expect(ana.locator("#sheet")).to_contain_text("did not answer")
        ana.unroute("**/api/form*")
        ana.evaluate("dispatchEvent(new Event('online'))")
        confirm(ana, "Punch at Bo")
