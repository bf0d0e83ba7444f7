"""Follows the manual's steps in the real pages, and takes the picture that each page starts with.

Name some scenes to take only those. It needs Chromium, as the tests of the pages do.
"""

import io
import os
import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
sys.path.insert(0, str(ROOT / "tests" / "support"))

from browsing import chromium, served  # noqa: E402
from clicking import button, downloaded, drop, field, tile  # noqa: E402
from editing import editor_in  # noqa: E402
from tapping import rule, seated, tap, typed  # noqa: E402

WINDOW, PHONE = {"width": 1180, "height": 700}, {"width": 360, "height": 700}
MOST_BYTES = 120_000
LOOT = """\
Item,Type,Cost,Weight,Effect,Icon,Copies,Notes
Rope,Gear,1,5 lb,Climb down safely from any height.,lasso,3,
Lantern,Gear,2,2 lb,Look at the next room before you enter it.,flame,2,too cheap?
Short Sword,Weapon,3,3 lb,Deal **2** damage.,sword,2,
Longbow,Weapon,4,2 lb,Deal **2** damage to a foe in the next room.,bow,1,
Tonic,Potion,2,1 lb,Heal **3** wounds.,potion,4,
Night Draught,Potion,3,1 lb,No foe can see you until your next turn.,moon,2,
"""
FRENCH = """\
source,translation,where
Rope,Corde,
Lantern,Lanterne,
Short Sword,Épée courte,
Longbow,Arc long,
Tonic,Tonique,
Night Draught,Philtre de nuit,
Gear,Matériel,
Weapon,Arme,
Weight,Poids,
Climb down safely from any height.,Descendez sans risque de toute hauteur.,
Look at the next room before you enter it.,Regardez la salle suivante avant d’y entrer.,
Deal **2** damage.,Infligez **2** dégâts.,
Deal **2** damage to a foe in the next room.,Infligez **2** dégâts à un ennemi de la salle voisine.,
Heal **3** wounds.,Soignez **3** blessures.,
No foe can see you until your next turn.,Aucun ennemi ne vous voit jusqu’à votre prochain tour.,
"""


def save(name, *pages):
    """The pages side by side, once they have stopped changing, in as many colours as keep the file small."""
    shots = []
    for page in pages:
        page.mouse.move(0, 0)
        seen = [b"", page.screenshot()]
        while len(set(seen[-3:])) > 1:
            page.wait_for_timeout(700)
            seen.append(page.screenshot())
        shots.append(Image.open(io.BytesIO(seen[-1])))
    whole, left = Image.new("RGB", (sum(shot.width + 12 for shot in shots) - 12, shots[0].height), "gray"), 0
    for shot in shots:
        whole.paste(shot, (left, 0))
        left += shot.width + 12
    path = HERE / f"{name}.png"
    for colours in (256, 128, 64):
        whole.quantize(colours, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(path, optimize=True)
        if path.stat().st_size <= MOST_BYTES:
            break


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def choose(page, name):
    page.get_by_role("button", name=name).click()


@contextmanager
def editor(browser, folder):
    """The start page, as the Start files open it."""
    shutil.copytree(ROOT / "examples" / "gloamwater", folder / "gloamwater")
    with editor_in(folder) as running, browser.new_context(viewport=WINDOW) as context:
        page = context.new_page()
        page.goto(running.server.said["url"])
        page.get_by_text("Print a built-in kit").wait_for()
        yield page


@contextmanager
def table(browser, folder, *roster, width=WINDOW["width"]):
    """The referee's page, and a function that seats a phone."""
    command = ("-m", "resolve", "serve", *roster, "--port", 0, "--seed", 1, "--no-browser", "--json")
    with served(*command, cwd=folder) as server, browser.new_context(viewport=WINDOW | {"width": width}) as context:

        def visit(_, who):
            phone = browser.new_page(viewport=PHONE)
            phone.goto(f"http://127.0.0.1:{server.port}/?token={server.said[who]}")
            return phone

        page = context.new_page()
        page.goto(server.said["url"])
        yield page, lambda name: seated(visit, server, name)


def start(browser, folder):
    with editor(browser, folder) as page:
        page.get_by_text("Start from a look").wait_for()
        page.get_by_text(str(folder)).evaluate("line => line.textContent = 'In Throwdown Kit'")  # not a temporary path
        page.set_viewport_size(WINDOW | {"height": 800})
        save("start", page)


def printing(browser, folder):
    with editor(browser, folder) as page:
        page.locator(".offer", has_text="FastDraw").first.click()
        link(page, "Download PDF").wait_for()
        save("print", page)
        downloaded(page, link(page, "Download PDF"))
        downloaded(page, link(page, "Sheets"))


def spreadsheet(browser, folder):
    with editor(browser, folder) as page:
        drop(page.locator(".drop"), "loot.csv", LOOT.encode())
        tile(page, "Rope").wait_for()
        page.get_by_text("Copied into the folder").wait_for(state="hidden")
        save("spreadsheet", page)
        link(page, "All decks").or_(button(page, "All decks")).click()
        (folder / "loot" / "loot.fr.csv").write_text(FRENCH, "utf-8")
        choose(page, "loot.csv")
        link(page, "Print").click()
        field(page, "Language").select_option(index=1)
        link(page, "Download PDF").wait_for()
        save("translate", page)


def design(browser, folder):
    with editor(browser, folder) as page:
        page.locator(".offer", has_text="Trading").click()
        button(page, "Make the deck").click()
        link(page, "Design").click()
        button(page, "Longest card").click()
        save("design", page)


def whole_game(browser, folder):
    with editor(browser, folder) as page:
        choose(page, "gloamwater.toml")
        link(page, "Groups").click()
        save("groups", page)
        link(page, "Rulebook").click()
        button(page, "Add a sheet").wait_for()
        link(page, "Box").click()
        button(page, "Download the box").wait_for()
        link(page, "Try").click()
        button(page, "Start again").wait_for()
        for name in ("Shuffle", "Draw", "Draw", "Draw"):
            page.get_by_role("button", name=name).first.click()
        save("playtest", page)


def own_game(browser, folder):
    with editor(browser, folder) as page:
        page.locator(".offer", has_text="d20").click()
        button(page, "Make the deck").click()
        link(page, "Rules").click()
        button(page, "Run a fight by these rules").wait_for()
        save("rules", page)


def fight(browser, folder):
    with table(browser, folder, width=960) as (page, seat):
        tap(page, "Set up a fight")
        field(page, "New heroes, with commas between").fill("Ana, Bo")
        tap(page, "One more Hound", "One more Swordsman", "Begin, against 2 foes")
        phones = [seat("Ana"), seat("Bo")]
        for phone, card in zip(phones, ("Kick", "Punch"), strict=True):
            phone.get_by_role("button", name=card).first.click()
            phone.locator(".confirm .primary").click()
        page.get_by_text("Round 2").first.wait_for()
        save("fight", page, phones[0])


def campaign(browser, folder):
    with table(browser, folder, width=960) as (page, seat):
        tap(page, "Choose a party", "Metatoy")
        for name, kind in (("Ana", "warrior"), ("Bo", "rogue"), ("Cy", "magic user")):
            tap(page, "A new hero")
            field(page, "Name").fill(name)
            page.locator("#sheet").get_by_role("button", name=kind).click()
            tap(page, "Join the party")
            page.get_by_text("All that you change here lasts.").wait_for()
            tap(page, "Close")
        phone = seat("Ana")
        typed(page, "give party gold 20")
        rule(page, "A level for all")
        save("campaign", page, phone)
        downloaded(page, link(page, "Recap"))


SCENES = (start, printing, spreadsheet, design, whole_game, own_game, fight, campaign)

with tempfile.TemporaryDirectory() as temporary, chromium() as opened:
    for variable in ("THROWDOWN_HOME", "XDG_CONFIG_HOME", "DECKGEN_CACHE"):
        os.environ[variable] = str(Path(temporary, variable))
    for scene in SCENES:
        if scene.__name__ in sys.argv[1:] or not sys.argv[1:]:
            place = Path(temporary, scene.__name__)
            place.mkdir()
            scene(opened, place)
