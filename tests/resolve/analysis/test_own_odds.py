"""The odds of each kind of test, on random games, against icepool."""

import random
from fractions import Fraction

import icepool
import pytest
from icepool import d
from own_games import game, keep, own

COMPARE = {"at least": int.__ge__, "above": int.__gt__, "at most": int.__le__, "below": int.__lt__}
KINDS = ["sum", "under", "pool", "opposed", "unrolled"]


def random_test(rng, kind):
    """The keys of a game's test, and a function from a bonus and an edge to its natural roll and what is added."""
    if kind == "pool":
        sides = rng.choice([6, 8, 10])
        counts, base = rng.randint(sides // 2, sides), rng.randint(0, 2)

        def pool(roll, bonus, edge):
            size = max(0, base + roll + bonus)
            die = d(sides).map(lambda face: int(face >= counts))
            if not size:
                return icepool.Die([0]), 0
            return (die.highest if edge > 0 else die.lowest)(size + abs(edge), size), 0

        return {"dice": base, "sides": sides, "counts": counts, "succeeds": rng.choice(["at least", "above"])}, pool
    count, sides = rng.choice([(1, 20), (2, 6), (3, 6), (2, 10), (1, 100), (4, 3)])
    way = -1 if kind == "under" else 1
    rules = {"dice": count, "sides": sides, "succeeds": rng.choice(list(COMPARE)[1 - way : 3 - way])}
    if rng.random() < 0.7:
        best, worst = (count * sides, count)[::way]
        rules |= {"critical": [best, best - way][: rng.randint(1, 2)], "fumble": [worst]}

    def added(roll, bonus, edge):
        keeps = d(sides).highest if edge * way > 0 else d(sides).lowest
        return keeps(count + abs(edge), count), roll + bonus * way

    return rules, added


def passes(rules, natural, total, needs):
    if natural in rules.get("critical", ()) or natural in rules.get("fumble", ()):
        return natural in rules["critical"]
    return COMPARE[rules["succeeds"]](total, needs)


@pytest.mark.parametrize("kind", KINDS)
def test_the_odds_of_a_random_game_are_icepools(kind):
    for seed in range(12):
        rng = random.Random(f"{kind}{seed}")
        rules, dice_of = random_test(rng, kind)
        middle = rng.randint(0, 3) if kind == "pool" else rules["dice"] * rules["sides"] // 2 + rng.randint(-2, 4)
        skill, nerve, armour, times = rng.randint(0, 6), rng.randint(0, 3), rng.randint(0, 3), rng.randint(1, 3)
        bonus, edge = (0, 0) if kind == "unrolled" else (rng.randint(-2, 2), rng.randint(-1, 1))
        count, sides, plus = rng.randint(1, 2), rng.choice([4, 6]), rng.randint(-2, 2)
        has_margin, save, by_dice = (
            kind != "unrolled" and rng.random() < 0.3,
            rng.choice(["", "half", "none"]),
            seed % 2,
        )
        needs = {"opposed": "1d8 + target.ward - 4", "unrolled": "none"}.get(kind, "target.ward")
        keys = rules | {"critical_multiplier": times, "critical_damage": ["total", "dice"][by_dice]}
        card = f'needs = "{needs}"; damage = "{count}d{sides} + edge{" + margin / 2" * has_margin}"'
        card += f'; roll = "skill"; test = {bonus}' * (kind != "unrolled")
        card += f'; save = {{ roll = "target.nerve", needs = {middle}, damage = "{save}" }}' * bool(save)
        settings = "; ".join(f"{key} = {value!r}" for key, value in keys.items()) + '; reduce = "target.armour"'
        text = game(settings, "health = 900; skill = 0; edge = 0; ward = 0; nerve = 0; armour = 0", HIT=card)
        table = own(text, Ana=f"skill={skill} edge={plus}", Orc=f"ward={middle} nerve={nerve} armour={armour}")
        odds = table.fight.play(f"odds HIT@orc{['', '+adv', '+dis'][edge]}").to_json()["odds"]

        naturals, added = dice_of(skill, bonus, edge)
        saves, more = dice_of(nerve, 0, 0)
        saved = saves.map(lambda n, r=rules, m=more, at=middle: passes(r, n, n + m, at)).probability(True) * bool(save)
        hit = damage = Fraction()
        against = d(8) + middle - 4 if kind == "opposed" else icepool.Die([middle])
        for natural in naturals.outcomes():
            for number in against.outcomes():
                if kind != "unrolled" and not passes(rules, natural, natural + added, number):
                    continue
                chance = naturals.probability(natural) * against.probability(number)
                margin = max(0, (natural + added - number) * (-1 if kind == "under" else 1)) // 2 * has_margin
                factor = times if kind != "unrolled" and natural in rules.get("critical", ()) else 1
                rolled = ((count * (factor if by_dice else 1)) @ d(sides) + plus + margin).clip(0, None)
                rolled *= 1 if by_dice else factor
                whole, half = ((each - armour).clip(0, None).mean() for each in (rolled, rolled // 2))
                hit += chance
                damage += chance * ((1 - saved) * whole + saved * half * (save == "half"))
        assert (Fraction(odds["hit"]), Fraction(odds["damage"])) == (hit, damage), text


def test_ten_dice_of_damage_and_a_pool_of_forty():
    text = game("counts = 5", "health = 900", BIG="roll = 40; needs = 15; damage = 'margin'", ZAP="damage = '10d6'")
    pool = 40 @ icepool.Die([0, 0, 1])
    big, zap = (own(text).fight.play(f"odds {code}").to_json()["odds"] for code in ("BIG", "ZAP"))
    assert (Fraction(big["hit"]), Fraction(big["damage"])) == (pool.probability(">=", 15), (pool - 15).clip(0).mean())
    assert (zap["hit"], zap["damage"]) == ("1", "35")
    assert Fraction(own(text, Orc="health=40").fight.play("odds ZAP").to_json()["odds"]["fighters"]["Orc"]["down"]) == (
        10 @ d(6)
    ).probability(">=", 40)


def test_several_targets_each_have_their_own_save():
    odds = (
        keep(Orc="side=foes health=99", Rat="side=foes health=99 agility=6")
        .fight.play("odds FLM@foes")
        .to_json()["odds"]
    )
    fire, saves = 3 @ d(6), [(d(20) + agility >= 11).probability(True) for agility in (1, 6)]
    assert Fraction(odds["damage"]) == sum(saved * (fire // 2).mean() + (1 - saved) * fire.mean() for saved in saves)


def test_the_list_of_attacks_gives_the_chance_that_a_condition_gets_past_a_save():
    table = own(game("needs = 11", more="[condition.dazed]", HEX='inflicts = "dazed"; save = { needs = 16 }'))
    assert "dazed 37.5%" in str(table.fight.play("odds"))
