"""Fights played by tapping, with a browser context for each person."""

import json

from browsing import served
from hosted import QUIETLY, Host, hosted
from own_games import KEEP
from playwright.sync_api import expect
from table_support import cli, roster_file, write
from tapping import SCREEN, confirm, rule, seated, sound, tap, typed


def test_the_referee_hands_the_page_to_another_device_and_takes_it_back(visit):
    with hosted(roster_file(), "--public-url", "https://fight.example.org") as host:
        referee = visit(host, "referee")
        tap(referee, "Players", "Use another device", "Show the code")
        code = referee.get_by_alt_text("The referee’s QR code")
        expect(code).not_to_have_js_property("naturalWidth", 0)
        sound(referee)
        host.seats["tablet"] = referee.locator("#sheet .address").inner_text().partition("token=")[2]
        tablet = visit(host, "tablet")
        typed(tablet, "hurt bo 3")
        expect(code).to_be_hidden()
        tap(referee, "Take it back")
        expect(tablet.locator("h1")).to_have_text("This fight has closed")
        assert host.state()["fighters"]["Bo"]["health"] == 7


def test_a_party_whose_kit_has_changed_is_asked_before_it_opens(visit):
    write("keep.toml", KEEP)
    cli("party", "band.toml", "new", "keep.toml", stdin="add Ana brawn=4 knows=FLM\nset ana mana 1")
    write("keep.toml", KEEP.replace("brawn", "might").replace("mana", "magic"))
    with hosted() as host:
        referee = visit(host, "referee")
        tap(referee, "Choose a party", "Open Ana")
        rule(referee, "It is gone for good")
        expect(referee.locator("#sheet .notice")).to_contain_text('the stat "brawn"')
        sound(referee)
        rule(referee, "Might")
        expect(referee.get_by_role("button", name="Long rest")).to_be_visible()
        assert "Might 4" in cli("party", "band.toml").out
        for name in ("Long rest", "Undo", "Undo"):
            rule(referee, name)
        expect(referee.locator("#sheet .notice")).to_contain_text('the stat "brawn"')
        rule(referee, "Undo the last answer")
        expect(referee.locator("#sheet .notice")).to_contain_text('the pool "mana"')
        for name in ("magic", "It is gone for good"):
            rule(referee, name)
        expect(referee.locator("#sheet")).to_be_hidden()
        typed(referee, "undo")
        rule(referee, "Might")
        expect(referee.locator("#sheet")).to_be_hidden()
    told = cli("party", "band.toml").out
    assert "Might 4" in told and "magic 1/" in told


def test_a_whole_fastdraw_fight_in_secret(visit):
    cast = {"Ana": "side=party fortitude=2 react=30", "Bo": "side=gang health=8", "Cy": "side=gang health=3"}
    with hosted(roster_file(**cast)) as host:
        table, referee = visit(host, "table", SCREEN, "dark"), visit(host, "referee")
        ana, bo = seated(visit, host, "Ana"), seated(visit, host, "Bo", theme="dark")
        expect(ana.locator(".barred", has_text="Shoot")).to_contain_text("no gun drawn")
        sound(ana)
        tap(ana, "Punch")
        confirm(ana, "Punch at Bo")
        expect(table.locator("header p")).to_have_text("Waiting for Bo and Cy")
        others = [table, referee, bo]
        for page in others:
            expect(page.get_by_role("img", name="Has picked")).to_have_count(1)
        before = [page.content() for page in others]
        tap(ana, "Kick", "Cy", "Power +1 damage")
        sound(ana)
        confirm(ana, "Kick at Cy")
        expect(ana.locator(".status h2")).to_have_text("Kick at Cy, Power")
        assert [page.content() for page in others] == before
        tap(bo, "Defend", "A real card", "4")
        typed(referee, "PUN2")  # this arrives while Bo's sheet is open
        confirm(bo, "Defend")
        for page in (ana, *others):
            expect(page.locator(".thrown .name")).to_have_count(3)
            expect(page.locator(".told")).to_contain_text("5 damage, down")
        for page in others:
            sound(page)
        tap(table, "Show the working")
        expect(table.locator(".working")).to_contain_text("Bo throws Defend: REACT 3 + draw 4 = 7")
        tap(table, "Close")
        tap(referee, "Rule on Bo")
        referee.get_by_label("Amount or dice").fill("3")
        referee.wait_for_timeout(500)
        referee.get_by_role("button", name="Hurt").dblclick(delay=40)
        expect(bo.locator(".me .health")).to_have_text("5/8")
        sound(referee)
        tap(referee, "Close")
        tap(ana, "Slam")
        confirm(ana, "Slam at Bo")
        rule(referee, "Defend for Bo")
        expect(bo.locator(".me .health")).to_have_text("1/8")
        tap(ana, "Punch")
        confirm(ana, "Punch at Bo")
        rule(referee, "Defend for Bo")
        expect(table.locator("h1")).to_have_text("Victory: party")
        tap(ana, "Focus")
        confirm(ana, "Spend 1 of 1 Ki")
        assert (host.state()["revision"], host.state()["fighters"]["Ana"]["ki"]) == (5, 0)


def test_a_whole_metatoy_fight_from_its_setup(visit):
    with hosted("--seed", 1) as host:
        referee, phone = visit(host, "referee"), visit(host, "join", theme="dark")
        tap(referee, "Set up a fight")
        referee.get_by_label("New heroes").fill("Ana, Bo")
        tap(referee, "Metatoy", "One more Kobold")
        sound(referee)
        confirm(referee, "Begin, against 1 foe")
        for line in (
            "set kobold health 9",
            "set ana fortitude 2",
            "set bo health 50",
            "set ana def 30",  # or the Kobold may pin her
            "init 12 12",
        ):
            host.line(line)
        sound(phone)
        tap(phone, "Ana party", "Add or give up a fighter")
        tap(phone, "Bo")
        expect(phone.locator(".me nav button")).to_have_count(2)
        tap(phone, "Melee", "Real dice")
        phone.get_by_label("Your roll: 2d6").fill("11")
        phone.get_by_label("Damage").fill("9")
        expect(phone.locator(".confirm .primary")).to_contain_text("9 is impossible")
        expect(phone.locator(".confirm .primary")).to_be_disabled()
        phone.get_by_label("Damage").fill("4")
        sound(phone)
        confirm(phone, "Ana: Melee at Kobold")
        expect(phone.locator("h1")).to_have_text("Bo")
        kobold = host.state()["fighters"]["Kobold"]
        assert (kobold["health"], kobold["band"]) == (5, {"Ana": "close", "Bo": "short"})
        tap(phone, "Only move, or pass", "Toward")
        confirm(phone, "Bo: Move toward Kobold")
        expect(phone.locator("h1")).to_have_text("Ana")
        tap(phone, "Ranged")
        phone.get_by_label("Your roll: 2d6").fill("12")
        phone.get_by_label("Damage").fill("6")
        confirm(phone, "Ana: Ranged at Kobold")
        expect(referee.locator("h1")).to_contain_text("Victory: party")


def test_the_referee_practises_alone_and_rules_by_tapping(visit):
    with hosted(roster_file(Ana="side=party health=40", Rex="auto=true health=40")) as host:
        page = visit(host, "referee", SCREEN)
        tap(page, "Kick", "+1")
        confirm(page, "Ana: Kick at Rex")
        expect(page.locator("h1")).to_contain_text("Round 2")
        assert "+ referee 1" in str(host.state()["events"])
        tap(page, "Rule on Rex")
        rule(page, "prone")
        page.get_by_label("Place, in metres").fill("-7")
        rule(page, "Move there")
        rule(page, "The program plays")
        expect(page.get_by_role("button", name="The program plays")).to_have_attribute("aria-pressed", "false")
        tap(page, "Close")
        rule(page, "Undo")
        expect(page.locator(".notice")).to_contain_text("took back")
        tap(page, "Add a foe")
        page.get_by_role("button", name="Add Drunk").click()
        expect(page.locator(".fighter")).to_have_count(3)
        rex = host.state()["fighters"]["Rex"]
        assert (rex["at"], rex["auto"], "prone" in rex["conditions"]) == (-7, True, True)


def test_a_phone_comes_back_to_its_seat_and_its_pick(visit):
    with served("-m", "resolve", "serve", roster_file(), "--port", 0, *QUIETLY) as server:
        host = Host(server)
        ana, bo = seated(visit, host, "Ana"), seated(visit, host, "Bo")
        tap(ana, "Kick", "A real card", "7")
        confirm(ana, "Kick at Bo")
        ana.reload()
        expect(ana.locator(".status h2")).to_have_text("Kick at Bo, draw 7")
        tap(bo, "Defend", "A real card", "4")
        expect(bo.locator(".confirm .primary")).to_be_enabled()
        bo.context.set_offline(True)
        bo.locator(".confirm .primary").click()
        expect(bo.get_by_role("alert")).to_contain_text("did not answer")
        bo.context.set_offline(False)
    expect(ana.locator(".toast")).to_contain_text("Reconnecting")
    with served("-m", "resolve", "serve", "--resume", *QUIETLY) as server:
        expect(ana.locator(".toast")).to_have_count(0)
        confirm(bo, "Defend")
        expect(ana.locator(".told")).to_contain_text("Ana's Kick 10 hits Bo's Defend 7: 3 damage")
        Host(server).post("free", fighter="Ana")
        expect(ana.locator("h1")).to_have_text("Who are you?")


def test_a_page_works_where_its_stream_is_held_back(visit):
    with hosted(roster_file()) as host:
        page = visit(host, "table", SCREEN)
        page.route("**/api/events*", lambda route: route.abort())
        page.reload()
        host.line("KIK7 DEF4")
        expect(page.locator("h1")).to_have_text("Round 2")


def test_names_and_notes_stay_text(visit):
    name, note = "<img src=x onerror=alert(1)>", "</li><script>alert(1)</script><u>x</u>"
    with hosted(roster_file(**{name: "side=<u>s</u>", "__proto__": "", "W" * 60: ""})) as host:
        referee, table, phone = visit(host, "referee"), visit(host, "table", SCREEN), seated(visit, host, name)
        tap(phone, "Kick")
        confirm(phone, "Kick at __proto__")
        typed(referee, "DEF1 PUN1")
        typed(referee, f"note {note}")
        for page in (referee, table, phone):
            expect(page.locator(".story")).to_contain_text(note)
            expect(page.locator(".fighters")).to_contain_text(name)
            assert page.locator("body script, body u, img[src=x]").count() == 0
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_stream_of_another_page_is_silent_when_a_pick_changes(visit):
    with hosted(roster_file()) as host:
        page = visit(host, "referee")
        host.join("Ana").pick("Ana", "KIK7")
        listen = "url => { window.heard = []; new EventSource(url).onmessage = event => heard.push(event.data) }"
        page.evaluate(listen, f"/api/events?token={host.token('referee')}")
        page.wait_for_function("() => heard.length === 1")
        host.pick("Ana", "SLM2")
        host.line("DEF4")
        page.wait_for_function("() => heard.length > 1")
        assert [json.loads(text)["revision"] for text in page.evaluate("heard")] == [0, 1]
