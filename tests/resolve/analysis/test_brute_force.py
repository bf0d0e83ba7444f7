"""`odds` and the solver's table run the engine once for each class of deal. Here it is run for every deal."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from table_support import Table, cli, kit, metatoy, roster_file

import resolve
from resolve.engine import apply, game_of
from resolve.engine.dice import SeededDice
from resolve.games.fastdraw.duels.bestplay import duel_of, quietly, whole_hands
from resolve.games.fastdraw.duels.duel import tabulate
from resolve.games.fastdraw.duels.stances import in_stance
from resolve.games.fastdraw.moves import Round, Throw
from resolve.games.fastdraw.odds import round_outcomes

CARDS = {
    "DAZ": 'name = "Daze"; damage = 1; inflicts = "prone"',
    "CUT": 'name = "Cut"; damage = 2; test = 1; inflicts = "bleeding"; lasts = 1',
    "DUK": 'name = "Duck"; kind = "defend"; test = 1; gains = "cover"; lasts = 1',
    "HIP": 'name = "Hip"; damage = 3; shot = true; speed = -1; test = 2',
}
AID = 'name = "Aid"; kind = "help"; heal = 3; clears = "bleeding"'
SETTINGS = ["", 'ties = "attacker"', 'initiative = "draw"', 'shots = "totals"; ground = "pairs"', "steady = 4"]


def random_round(rng, count):
    stats = "react={} fastdraw={} str={} health={} drawn=true fortitude=2 side={}"
    cast = {
        name: stats.format(rng.randint(2, 4), rng.randint(0, 1), rng.randint(2, 5), rng.randint(3, 8), name == "Ana")
        for name in ["Ana", "Bo", "Cy"][:count]
    }
    table = Table(kits=[kit(rules=rng.choice(SETTINGS), AID=AID, **CARDS)], distance=rng.choice([0, 0, 7]), **cast)
    for name in cast:
        table.play(f"set {name} advantage {rng.randint(0, 3)}")
        if rng.random() < 0.6:
            table.play(f"tag {name} {rng.choice(['prone', 'cover', 'bleeding', 'aiming', 'asleep', 'disarmed'])}")
    state = table.fight.state
    if not state.apart(0, 1) and rng.random() < 0.4:
        holder, victim, *rest = state.fighters
        state = state._replace(fighters=(holder._replace(victim=1), victim._replace(grappled_by=0, grip=1), *rest))
    throws, kinds = [], rng.choice([None, None, "fires", "grip"])
    for seat in range(count):
        legal = game_of(state).legal(state, seat)
        choice = rng.choice([c for c in legal if kinds and getattr(c.card, kinds) in (True, "take")] or legal)
        target = rng.choice(choice.targets) if choice.targets else None
        ki = (state.rules.ki_cards["kcb"],) if rng.random() < 0.2 else ()
        stat, modifier = rng.choice([None, "str"]), rng.choice([0, 0, -3, 2])
        throws.append(Throw(seat, choice.card, 0, target, ki, stat=stat, modifier=modifier))
    return state, throws


def standing(state):
    return tuple(fighter._replace(stats=None) for fighter in state.fighters)


def every_deal(state, throws):
    for deal in product(range(1, 14), repeat=len(throws)):
        dealt = tuple(throw._replace(draw=draw) for throw, draw in zip(throws, deal, strict=True))
        yield apply(state, Round(dealt), SeededDice(0))


@pytest.mark.parametrize(("count", "rounds"), [(2, 60), (3, 4)])
def test_the_classes_of_deal_give_what_every_deal_gives(count, rounds):
    rng = random.Random(count)
    for _ in range(rounds):
        state, throws = random_round(rng, count)
        counted, classed = Counter(), Counter()
        for after, _ in every_deal(state, throws):
            counted[standing(after)] += Fraction(1, 13**count)
        for chance, after, _ in round_outcomes(state, throws):
            classed[standing(after)] += chance
        assert classed == counted, throws


def check_cell(pair, duel, stance, a, b):
    number, state, counted, tabled = duel.stances[stance], in_stance(pair, stance), Counter(), Counter()
    for after, _ in every_deal(state, (duel.options[number][0][a], duel.options[number][1][b])):
        lost = [was.health - now.health for was, now in zip(state.fighters, after.fighters, strict=True)]
        counted[duel.stances[duel.scope.stance(after)], *lost] += 1 / 169
    for result, chance in list(duel.spreads)[duel.cells[number][a][b]]:
        tabled[result.stance, *map(sum, zip(result.damage, result.harm, strict=True))] += chance
    assert tabled == pytest.approx(counted)


def tabulated(roster, *codes):
    pair = duel_of(resolve.load_roster(roster))
    hands = [
        tuple(card for card in hand if card.code in own) for hand, own in zip(whole_hands(pair), codes, strict=True)
    ]
    return pair, tabulate(pair, hands, quietly)


@pytest.mark.parametrize("setting", SETTINGS[:3])
def test_the_solvers_table_gives_what_every_deal_gives(setting):
    roster = roster_file(kits=[kit(rules=setting, **CARDS)], distance=7, Ana="react=4", Bo="str=5 fastdraw=1")
    pair, duel = tabulated(roster, {"DEF", "GRP", "SNP", "HIP", "CUT", "RUN"}, {"DEF", "DUK", "SNP", "DAZ", "PAR"})
    rng = random.Random(setting)
    for stance, number in rng.sample(list(duel.stances.items()), 15):
        check_cell(pair, duel, stance, *(rng.randrange(len(own)) for own in duel.options[number]))


@pytest.mark.parametrize(
    ("name", "keys", "lasts", "distance"),
    [
        ("hexed", "test = -2", 1, 0),
        ("hexed", 'bars = "PUN"', 2, 0),
        ("hexed", "harm = 1", 1, 0),
        ("hexed", 'bars = "Move"', 1, 2),
        ("surprised", 'bars = "PUN"', 1, 0),
    ],
)
def test_the_table_forgets_nothing_that_a_condition_does(name, keys, lasts, distance):
    cards = kit(HEX=f'name = "Hex"; shot = true; inflicts = "{name}"; lasts = {lasts}')
    roster = roster_file(kits=[f"{cards}\n[condition.{name}]\n{keys}"], distance=distance, Ana="", Bo="drawn=true")
    pair, duel = tabulated(roster, {"DEF", "KIK"}, {"HEX"})
    for stance, a in product(duel.stances, (0, 1)):
        if stance.banks == (0, 0):
            check_cell(pair, duel, stance, a, 0)


def test_fd18_the_faster_of_two_like_guns_wins_71_8_percent():
    first, second = Fraction(6, 13), Fraction(7, 13) * Fraction(6, 13)
    lands = first / (first + second)  # the next hit is the faster gun's
    exact = lands**2 * (1 + 2 * (1 - lands))  # two hits down a fighter
    roster = resolve.load_roster(roster_file(Ana="drawn=true", Bo="drawn=true fastdraw=1"))
    assert resolve.balance(roster, cards=["SHT"]).win["Bo"] == pytest.approx(float(exact))
    assert round(float(exact), 3) == 0.718


def outcomes(reply):
    return {each["text"]: Fraction(each["chance"]) for each in reply["outcomes"]}


def test_odds_of_two_shots_count_the_spoiled_one():
    told = outcomes(cli("odds", "SNP", "SHT", "--json").json)
    assert [chance for text, chance in told.items() if "B's shot is spoiled" in text] == [Fraction(6, 13)]
    assert [chance for text, chance in told.items() if "B does 5" in text] == [Fraction(7 * 6, 169)]


def test_conditions_modifiers_and_effects_show_in_odds():
    table = Table().play("tag bo prone", "tag ana bleeding")
    reply = table.fight.play("odds DSA+1 DEF")
    assert "at +1" in str(reply) and "(Ana is bleeding; Bo is prone)" in " ".join(str(reply).split())
    wins = Fraction(sum(mine + 1 > theirs - 2 for mine in range(13) for theirs in range(13)), 169)
    told = outcomes(reply.to_json()["odds"])
    assert told["Ana does 1 damage to Bo; Bo is disarmed; Ana loses 1 health to a condition"] == wins
    assert "disarmed" in str(table.fight.play("odds ana"))


def test_odds_of_a_spell_and_of_healing():
    sleep = outcomes(cli("odds", "SLP", "--kit", "metatoy-spells", "--json").json)
    assert sum(chance for text, chance in sleep.items() if "B is asleep" in text) == Fraction(15, 36)
    mend = outcomes(cli("odds", "MND", "--kit", "metatoy-spells", "--json").json)
    assert (mend["A regains 7 health"], mend["a miss"]) == (Fraction(26, 36) / 6, Fraction(10, 36))
    prone = metatoy().play("tag orc prone").fight.play("odds MEL").to_json()["odds"]
    assert Fraction(prone["hit"]) == Fraction(30, 36)
