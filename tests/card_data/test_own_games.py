"""A game of one's own: its mistakes, and what is printed from it."""

import random
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from own_games import KEEP, game
from printed import assert_safe, fronts, problems, read, run, write
from table_support import FUZZ_SCALE, cli

import deckgen
import resolve
from card_data.model.systems.pools import Pool
from card_data.model.systems.turns.actions import Action
from card_data.model.systems.turns.settings import TurnRules
from card_data.reading.loader import load_system

ANA = '[[fighter]]\nname = "Ana"\nside = "party"\n'
ORC = '[[fighter]]\nname = "Orc"\nknows = ["FLM"]\nhealth = 99\n'
SAVE = 'save = { roll = "target.agility", needs = "10 + wits", damage = "half" }'
LABELLED = KEEP.replace("[rules]", '[rules]\nlabels = { health = "Vigour", wits = "Cunning" }')
MISTAKES = [
    ('roll = "brawn"', 'roll = "brwan"', "brwan", "brawn"),
    ('needs = "target.guard"', 'needs = "target.gaurd"', "gaurd", "guard"),
    ('guard = "10 + agility"', 'guard = "10 + guard"', "circle", "number"),
    ("spends = { mana = 2 }", "spends = { manna = 2 }", "no pool", "mana"),
    ('refill = "long"', 'refill = "dawn"', "dawn", "long"),
    ('size = "2 + wits"', 'size = "2 + wit"', "wit", "wits"),
    ('damage = "3d6"', 'damage = "3000d6"', "limit", "Use"),
    ('damage = "3d6"', 'damage = "3d6 / 0"', "divides by 0", "another number"),
    ('damage = "3d6"', 'damage = "3d6 +"', "3d6 +", "1d"),
    ('damage = "3d6"', "damage = \"__import__('os')\"", "", ""),
    ("critical = 20", "critical = 21", "never come to 21", "1 to 20"),
    ('needs = "target.guard"', 'needs = "their Guard"', "not a formula", '"target.guard"'),
    ('needs = "target.guard"', 'needs = "guard"', "stat of the attacker", "target.guard"),
    ('reduce = "target.armour"', 'reduce = "armour"', "stat of the attacker", "target.armour"),
    (SAVE, SAVE.replace("target.", ""), "stat of the card's user", "target.agility"),
    ("health = 12", "hp = 12", 'leaves at 10, and not off "hp"', 'labels = { health = "HP" }'),
    ('damage = "sword + brawn"', 'heal = "1d6"', "heals only its user", 'kind = "help"'),
    ("dice = 1", "dice = 11", "limit", "fewer"),
    ('initiative = "1d20 + agility"', 'initiative = "1d20 + speed"', "speed", "agility"),
    ('targets = "any"', 'targets = "all"', "", "any"),
    ("wits = 1", "side = 1", "something else", "another name"),
]


@pytest.mark.parametrize(("right", "wrong", "message", "fix"), MISTAKES)
def test_a_mistake_has_its_line_and_a_fix(tmp_path, right, wrong, message, fix):
    (first,) = deckgen.check(write(tmp_path, KEEP.replace(right, wrong)))
    assert (first.line, message in str(first), fix in str(first)) == (KEEP.split("\n").index(right) + 1, True, True)


@pytest.mark.parametrize(
    ("rules", "more", "card", "doubt"),
    [
        ("", "[condition.ill]; save = { roll = 'grit', needs = 9 }", "damage = 1", "whoever gave the condition"),
        ("succeeds = 'at most'", "", "damage = 1; save = { needs = 'grit' }", "the card's user"),
        ("needs = '7 + grit'", "", "roll = 'grit'; damage = 1", "the attacker"),
        ("", "", "kind = 'defend'", "does nothing"),
        ("labels = { health = 'Grit' }", "", "damage = 1", "another stat"),
        ("needs = 'grit'", "", "damage = 1", None),
        ("succeeds = 'at most'; needs = 'grit'", "", "damage = 1; save = { needs = 'target.grit' }", None),
        ("reduce = 'target.grit - grit'", "", "damage = 1; save = { roll = '-grit', needs = '8 + grit' }", None),
    ],
)
def test_a_rule_that_is_seldom_meant_is_only_a_warning(tmp_path, rules, more, card, doubt):
    found = deckgen.check(write(tmp_path, game(rules, "grit = 3", more, HIT=card)))
    assert [(each.severity, doubt in each.message) for each in found] == [("warning", True)] * bool(doubt)


@pytest.mark.parametrize(
    ("stats", "severity"),
    [("hp = 12", "error"), ("hp = '8 + 2'", "error"), ("vigour = 12", "error"), ("health = 10; hp = 20", "warning")],
)
def test_a_game_is_not_played_by_a_health_that_it_never_gave(tmp_path, stats, severity):
    (found,) = deckgen.check(write(tmp_path, game(stats=stats, HIT="damage = 1")))
    assert (found.severity, "labels = { health" in found.fix) == (severity, True)


def test_a_save_that_adds_the_casters_stat_says_so(tmp_path):
    write(tmp_path, KEEP.replace("target.agility", "agility"))
    fight = resolve.Fight(resolve.load_roster(write(tmp_path, 'kit = "deck.toml"\n' + ANA + ORC, "r.toml")))
    fight.play("init 1 20")
    assert "die 10 + Orc's Agility 1" in str(fight.play("FLM@ana 9 save 10"))


def test_a_blank_game_prints_and_plays(tmp_path):
    assert run("new", tmp_path / "mine", "--from", "game").returncode == 0
    assert "ATTACK" in printed(tmp_path / "mine" / "mine.toml", tmp_path)[0]
    fight = resolve.Fight(resolve.load_roster(tmp_path / "mine" / "fight.toml"))
    assert (fight.roster.warnings, fight.play("ATK 10 4").to_json()["fighters"]["Enemy"]["health"]) == ((), 6)


def test_the_dice_can_be_changed_before_the_critical(tmp_path):
    assert not problems(write(tmp_path, KEEP.replace("sides = 20", "sides = 6")))


def test_a_label_in_place_of_a_stat_is_told_its_name(tmp_path):
    (found,) = deckgen.check(write(tmp_path, LABELLED.replace("target.agility", "target.Cunning")))
    assert 'write "target.wits"' in found.fix
    (found,) = deckgen.check(write(tmp_path, LABELLED + '[[foe]]\nname = "Rat"\nvigour = 3\n'))
    assert 'write "health"' in found.fix


def test_health_goes_by_its_label_in_print_and_in_play(tmp_path):
    more = '[condition.ill]\nharm = 1\n[[card]]\ncode = "MND"\nname = "Mend"\nkind = "help"\nheal = "max_health / 2"\n'
    text = LABELLED + more + '[[foe]]\nname = "Rat"\n'
    words = " ".join(printed(write(tmp_path, text), tmp_path))
    assert "health" not in words.lower() and "maximum Vigour" in words and "Vigour 12" in words
    fight = resolve.Fight(resolve.load_roster(write(tmp_path, 'kit = "deck.toml"\n' + ANA + ORC, "r.toml")))
    lines = ("init 20 1", "tag ana ill", "set ana vigour 9", "set ana cunning 4", "hurt ana 1", "MND", "SWD 19 1")
    told = " ".join(event["text"] for line in lines for event in fight.play(line).to_json()["events"])
    assert "health" not in told and "9 − 1 leaves 8 Vigour" in told
    assert "Vigour" in resolve.simulate(fight.roster, 20).cost_words("Ana")


def test_a_card_says_whose_stat_a_save_adds_and_what_its_own_reduction_replaces(tmp_path):
    ill = "[condition.ill]; harm = 1; save = { roll = 'target.grit - grit', needs = 9 }"
    hit = "damage = 4; inflicts = 'ill'; reduce = 'target.grit / 2'; save = { roll = 'target.grit - grit', needs = 9 }"
    (card,) = fronts(write(tmp_path, game("reduce = 'target.grit'", "grit = 3", ill, HIT=hit)), tmp_path)
    text = " ".join(card.text.split())
    assert "their Grit − your Grit" in text and "in place of their Grit" in text
    assert "1 health lost each round; after each turn, a save on Grit − the giver’s Grit" in text


def test_a_card_with_no_icon_has_that_of_its_kind(tmp_path):
    text = game(HIT="damage = 1", AID="kind = 'help'; heal = 1", CUT="kind = 'help'; heal = 1; icon = 'sword'")
    assert [entry.card.icon for entry in load_system("turns", [write(tmp_path, text)]).entries[:3]] == [
        "sword",
        "heart",
        "sword",
    ]


@pytest.mark.parametrize(
    ("name", "keys", "icon"),
    [
        ("Hex", "style = 'Spell'", "star"),
        ("Frost", "spends = { mana = 1 }", "star"),
        ("Flame Wave", "spends = { mana = 1 }", "flame"),
        ("Sling", "range = 'long'", "target"),
        ("Axe", "", "sword"),
    ],
)
def test_only_a_blow_with_no_icon_has_a_sword(tmp_path, name, keys, icon):
    text = game(more="[pool.mana]; size = 3", HIT=f"damage = 1; {keys}").replace('"Hit"', f'"{name}"')
    assert load_system("turns", [write(tmp_path, text)]).entries[0].card.icon == icon


def test_health_goes_by_its_label_in_every_answer_and_recap(tmp_path):
    write(tmp_path, LABELLED)
    roster = write(tmp_path, 'kit = "deck.toml"\n' + ANA + ORC, "r.toml")
    lines = ["init 20 1", "add Bo vigour=7 side=party", "set ana max vigour 20", "set bo vigour 9", "undo", "SWD 19 1"]
    lines += [
        "pass",
        "pass",
        "hurt ana 2",
        "pass",
        "pass",
        "pass",
        "help referee",
        "log",
        f"save {tmp_path / 's.toml'}",
    ]
    runs = [cli("fight", roster, stdin="\n".join(lines)), cli("recap"), cli("fight", roster, "--carry", stdin="status")]
    assert [each.status for each in runs] == [0, 0, 0] and "heroes’ Vigour" in runs[1].out
    told = " ".join(each.out + each.err for each in runs).replace(str(tmp_path), "")
    assert "health" not in told.lower()


def printed(source, folder, **options):
    result = deckgen.build(source, output=folder / "out", options=deckgen.Options(**options))
    assert result.problems == ()
    return [" ".join(page.text for page in read(each.path)) for each in result.outputs]


def test_the_cards_say_what_the_keys_do(tmp_path):
    sword, flame = (page.text.replace("\xa0", " ") for page in fronts(write(tmp_path, KEEP), tmp_path))
    assert "roll d20 + Brawn, and need their Guard or more" in sword and "Sword + Brawn" in sword
    for words in ("3d6", "any number of targets", "d20 + their Agility", "10 + your Wits", "half damage", "2 mana"):
        assert words in flame


def test_the_pages_follow_the_file(tmp_path):
    text = KEEP.replace("sides = 20", "sides = 12").replace("critical = 20", "critical = 12")
    roster = write(tmp_path, 'kit = "deck.toml"\n[[fighter]]\nname = "Ana"\nside = "party"\nagility = 7\n', "r.toml")
    pages = printed(write(tmp_path, text), tmp_path, roster=roster)[-1].replace("\xa0", " ")
    for words in ("Roll d12", "A natural 12 is a critical", "Guard is 10 + Agility", "A's Sword hits B", "GUARD 17"):
        assert words in pages


def test_a_foes_card_shows_all_that_it_is_played_by(tmp_path):
    deck = write(tmp_path, KEEP + '[[foe]]\nname = "Troll"\nagility = 3\nactions = 2\nknows = ["FLM"]\n')
    troll = fronts(deck, tmp_path)[-1].text
    assert [words for words in ("GUARD 13", "Actions 2", "Flame Wave", "Mana", "Health 12") if words not in troll] == []


@pytest.mark.parametrize("name", ["d20", "roll-under", "dice-pool"])
def test_a_shipped_game_starts_prints_and_plays_as_ones_own(tmp_path, name):
    assert run("new", tmp_path / "fight", "--from", name).returncode == 0
    deck, roster = tmp_path / "fight" / "fight.toml", tmp_path / "fight" / "fighters.toml"
    assert tomllib.loads(deck.read_text("utf-8"))["deck"]["name"] == "Fight"
    for text in (*printed(deck, tmp_path, roster=roster), *printed(name, tmp_path, roster=name)):
        assert "†" not in text and "metatoy" not in text.lower()
    for page in fronts(deck, tmp_path):
        assert_safe(page)
    assert resolve.load_roster(roster).book.cards == resolve.load_roster(name).book.cards


def test_fuzz_no_slip_in_a_games_file_gives_a_traceback(tmp_path):
    values = ["0", "-1", "101", '""', '"x"', '"1d6"', '"target.wits"', '"margin"', "[]", "[1]", "{}", "true", "1.5"]
    values += ['"none"', '{ needs = "x" }', '"any"', '"1d0"', '"health"', '"close"', '["a", "b"]', '"min(1d6, wits)"']
    keys = {"[rules]": TurnRules.model_fields, "[[card]]": Action.model_fields, "[pool.mana]": Pool.model_fields}
    rng, played = random.Random(1), 0
    for _ in range(60 * FUZZ_SCALE):
        lines = KEEP.split("\n")
        at = rng.choice([n for n, line in enumerate(lines) if line in keys or " = " in line])
        if lines[at] in keys:
            lines[at] += f"\n{rng.choice(list(keys[lines[at]]))} = {rng.choice(values)}"
        else:
            lines[at] = rng.choice([f"{lines[at].partition(' = ')[0]} = {rng.choice(values)}", ""])
        deck = write(tmp_path, "\n".join(lines))
        if not (errors := problems(deck)):
            roster = write(tmp_path, 'kit = "deck.toml"\n[[fighter]]\nname = "A"\nside = "party"\n' + ORC, "r.toml")
            with suppress(resolve.Refused, resolve.InputError):
                fight = resolve.Fight(resolve.load_roster(roster), seed=1)
                played += bool([fight.play(line) for line in ("odds", "auto", "auto", "help", "check a wits 9")])
        assert all(Path(error.file) == deck and error.line for error in errors), "\n".join(lines)
    assert played > 5


@pytest.mark.parametrize(
    ("source", "name"), [("d20", "Lantern and Blade"), ("roll-under", "Fog on the Quay"), ("dice-pool", "Cold Salvage")]
)
def test_the_backs_have_the_games_name_and_no_field_prints_as_typed(tmp_path, source, name):
    built = deckgen.build(source, output=tmp_path, options=deckgen.Options(layout="single"))
    cards, sheets = (read(output.path) for output in built.outputs)
    assert name in cards[1].text
    assert [page.text for page in (*cards, *sheets) if "{" in page.text] == []
