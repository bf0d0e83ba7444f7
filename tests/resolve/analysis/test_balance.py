"""The solver and the simulator, checked against each other and against a duel worked out here."""

import re
from collections import Counter
from functools import cache

import numpy as np
import pytest
from table_support import Table, cli, kit, roster_file, write

import resolve
from resolve.games.fastdraw.duels.bestplay import BestPlay, duel_of
from resolve.games.fastdraw.duels.matrix import solve_games

CARDS = {"DEF": None, "GRP": 0, "PUN": 3, "KIK": 4, "SWP": 2, "SLM": 5, "HLD": 3, "THR": 6}
BARE = "weapon=0 gun=0"
NO_COVER = kit(COV='name = "Take Cover"; kind = "defend"; special = true')


def test_the_default_duel():
    data = cli("balance", "--json").json
    tuned = {"PUN": 32, "KIK": 15, "GRP": 14, "SWP": 14, "SLM": 11, "DEF": 6, "THR": 5, "HLD": 2}
    assert data["usage"] == pytest.approx({code: share / 100 for code, share in tuned.items()}, abs=0.025)
    assert (data["win"], data["rounds"]) == (pytest.approx({"A": 0.5, "B": 0.5}), pytest.approx(5.8, abs=0.1))
    assert (data["warnings"], "Ki" in data["leaves_out"], "MEL" in data["leaves_out"]) == ([], True, True)


def test_a_flat_kit_is_flagged():
    flat = write("flat.toml", kit(SLM='damage = "STR+1"; test = 0', HLD='damage = "none"', THR='damage = "STR+1"'))
    warnings = cli("balance", "--kit", flat, "--json").json["warnings"]
    assert {flag["code"] for flag in warnings if flag["kind"] == "never"} >= {"DEF", "GRP", "SWP", "HLD", "THR"}
    assert "SLM" in {flag["code"] for flag in warnings if flag["kind"] == "crowds"}


def test_a_duel_that_cannot_end_is_a_draw():
    result = resolve.balance(resolve.load_roster(roster_file(distance=3, Ana="move=0", Bo="move=0")))
    assert (result.rounds, result.draw, [flag.kind for flag in result.warnings]) == (None, 1, ["endless"])


def test_the_faster_gun_fires_first_in_the_model_too():
    rules, gunman = kit(rules='ties = "attacker"; shots = "totals"'), "drawn=true health=5"
    roster = resolve.load_roster(roster_file(kits=[rules], Ana=gunman, Bo=f"{gunman} fastdraw=1"))
    assert resolve.balance(roster, cards=["SHT"]).win == pytest.approx({"Ana": 6 / 13, "Bo": 7 / 13})


@pytest.mark.parametrize(
    ("roster", "words"),
    [
        ({"Ana": "", "Bo": "", "Cy": ""}, "two fighters"),
        ({"Ana": "health=5000", "Bo": ""}, "limit"),
        ({"distance": 9999}, "limit"),
    ],
)
def test_what_the_solver_refuses(roster, words):
    run = cli("balance", "--roster", roster_file(**roster))
    assert (run.status, words in run.err) == (2, True)


def test_matrix_games_are_solved_even_when_degenerate():
    rng = np.random.default_rng(1)
    games = np.concatenate([rng.normal(size=(500, 6, 8)), rng.integers(0, 2, (500, 6, 8)), np.zeros((1, 6, 8))])
    rows, columns = (mixes.T for mixes in solve_games(games.transpose(1, 2, 0)))
    floor, ceiling = (
        np.einsum("nr,nrc->nc", rows, games).min(axis=1),
        np.einsum("nrc,nc->nr", games, columns).max(axis=1),
    )
    assert np.abs(ceiling - floor).max() < 1e-7


def test_rounding_does_not_choose_among_equally_good_strategies():
    rng = np.random.default_rng(2)
    games = rng.integers(0, 3, (6, 8, 500)) / 7
    exact, rounded = solve_games(games), solve_games(games + rng.normal(0, 1e-16, games.shape))
    assert np.concatenate(rounded) == pytest.approx(np.concatenate(exact), abs=1e-9)


def legal(seat, holder):
    return [
        c
        for c in CARDS
        if (c not in ("HLD", "THR") or holder == seat) and (c not in ("KIK", "SLM") or holder != 1 - seat)
    ]


def next_states(state, cards, react):
    """A duel's round, written from the rules without the engine. A state is (health, banks, holder, level)."""
    after = Counter()
    for gap in range(-12, 13):
        health, banks, holder, level = list(state[0]), list(state[1]), state[2], state[3]
        totals = [react[0] + gap, react[1]]
        for n in (0, 1):
            if cards[n] != "DEF":
                totals[n] += banks[n] + (holder == n) - 2 * (cards[n] == "SLM")
                banks[n] = 0
        winner = (
            int(cards[1] == "SWP")
            if set(cards) == {"KIK", "SWP"}
            else None
            if totals[0] == totals[1]
            else int(totals[1] > totals[0])
        )
        for n in (0, 1):
            if cards[n] == "DEF" and winner != 1 - n:
                if state[2] == 1 - n:
                    holder, level = (holder, level - 1) if level > 1 else (None, 0)
                elif cards[1 - n] != "DEF":
                    banks[n] = min(2, banks[n] + 1)
        if winner is not None and (card := cards[winner]) != "DEF":
            if CARDS[card]:
                health[1 - winner] = max(0, health[1 - winner] - CARDS[card] + (cards[1 - winner] == "DEF"))
            if card == "GRP" and holder != winner:
                holder, level = winner, 1
            holder, level = {"HLD": (winner, 2), "THR": (None, 0)}.get(card, (holder, level))
        after[tuple(health), tuple(banks), holder, level] += (13 - abs(gap)) / 169
    return after


def test_no_reply_beats_the_solvers_strategies():
    react, start = (4, 3), ((5, 7), (0, 0), None, 0)
    roster = resolve.load_roster(roster_file(kits=[NO_COVER], Ana=f"react=4 health=5 {BARE}", Bo=f"health=7 {BARE}"))
    pair, player, claimed = duel_of(roster), BestPlay(), list(resolve.balance(roster).win.values())
    player.solution(pair)

    @cache
    def mix(state, seat):
        health, banks, holder, level = state
        held = [
            {"grappled_by": holder, "grip": level} if holder == 1 - n else {"victim": 1 - n if holder == n else None}
            for n in (0, 1)
        ]
        fighters = tuple(
            f._replace(health=health[n], own=f.own._replace(bank=banks[n]), **held[n])
            for n, f in enumerate(pair.fighters)
        )
        return [(card.code, share) for card, share in player.strategy(pair._replace(fighters=fighters), seat)]

    for rebel in (0, 1):
        replies, queue = {}, [start]
        while queue:
            if (state := queue.pop()) not in replies and min(state[0]):
                replies[state] = [Counter() for _ in legal(rebel, state[2])]
                for reply, card in zip(replies[state], legal(rebel, state[2]), strict=True):
                    for other, share in mix(state, 1 - rebel):
                        cards = (card, other) if rebel == 0 else (other, card)
                        reply.update({after: share * p for after, p in next_states(state, cards, react).items()})
                    queue += reply
        best = {}
        for health in sorted({state[0] for state in replies}, key=sum):
            layer = [state for state in replies if state[0] == health]
            for state in layer * 150:
                best[state] = max(
                    sum(p * best.get(after, not after[0][1 - rebel]) for after, p in reply.items())
                    for reply in replies[state]
                )
        assert best[start] == pytest.approx(claimed[rebel], abs=1e-4)


def test_a_simulated_metatoy_duel_agrees_with_the_sum_of_its_series():
    frail = "health=1 ranged=none melee=1d6 might=2 def=9"
    result = resolve.simulate(
        resolve.load_roster(roster_file("metatoy", distance="close", Ana=f"side=party {frail}", Orc=frail)), 4000
    )
    hit, first = 21 / 36, 15 / 36
    leader = hit / (1 - (1 - hit) ** 2)
    exact = first * leader + (1 - first) * (1 - leader)
    low, high = result.interval["party"]
    assert abs(result.win["party"] - exact) < 0.025 and low < result.win["party"] < high
    assert high - low == pytest.approx(2 * 1.96 * (exact * (1 - exact) / 4000) ** 0.5, rel=0.02)
    assert (result.down["Ana"], sum(result.lengths.values())) == (result.win["enemies"], pytest.approx(1))


@pytest.mark.parametrize(("health", "fewest", "most"), [(2, 2000, 2500), (500, 600, 600)])
def test_with_no_number_of_fights_it_stops_once_the_wins_are_known_within_two_points(health, fewest, most):
    """An even fight needs 1.96² × 0.25 / 0.02² = 2,401, and a sure one only the fewest."""
    roster = roster_file(Ana=f"health={health}", Bo="health=2")
    data = cli("simulate", roster, "--json").json
    assert fewest <= data["fights"] <= most
    assert all(high - low <= 0.04 for low, high in data["interval"].values())
    assert sum(data["lengths"].values()) == pytest.approx(1)
    assert cli("simulate", roster, "--json", "-n", data["fights"]).json == data


def test_a_seed_gives_one_result_however_many_processes_share_the_work(monkeypatch):
    monkeypatch.setattr("resolve.analysis.simulate._WORTH_SHARING", 0)
    monkeypatch.setattr("resolve.terminal.subcommands.machine_cores", lambda: 2)
    alone = resolve.simulate(resolve.load_roster("metatoy"), 210, seed=4)
    assert cli("simulate", "metatoy", "-n", "210", "--seed", "4").out.splitlines() == str(alone).splitlines()
    assert "Tactics:" in str(alone) and "█" in str(alone)


@pytest.mark.parametrize("system", ["fastdraw", "metatoy"])
def test_another_seed_and_another_batch_are_other_fights(system):
    def figures(fights, seed):
        data = resolve.simulate(
            resolve.load_roster(roster_file(system, Ana="side=party", Bo="")), fights, seed=seed
        ).to_json()
        return data["down"], data["lengths"]

    assert figures(100, 0) != figures(100, 5) == figures(100, 5) != figures(200, 5)


def test_the_styles_may_be_called_anything():
    french = dict.fromkeys(CARDS.keys() - {"DEF"}, 'style = "Arts martiaux"') | {"MEL": 'style = "Armes blanches"'}
    roster = roster_file(kits=[kit(**french)], Ana="health=3", Bo="health=3")
    ours = resolve.balance(resolve.load_roster(roster)).to_json()
    theirs = resolve.balance(resolve.load_roster(roster_file(Ana="health=3", Bo="health=3"))).to_json()
    assert (ours["usage"], ours["rounds"]) == (theirs["usage"], theirs["rounds"])
    Table(kits=[kit(**french)]).play("GRP9 DEF1").refuses("DEF1 MEL9", "FD14")


def test_fights_that_cannot_end_are_counted_and_silly_numbers_refused():
    stuck = roster_file(distance=9, Ana=f"move=0 {BARE}", Bo=f"move=0 {BARE}")
    assert cli("simulate", stuck, "-n", "3", "--json").json["unfinished"] == 1
    assert "limit" in cli("simulate", stuck, "-n", "1000000000").err
    assert "two sides" in cli("simulate", roster_file(Ana="side=a", Bo="side=a")).err


def test_best_play_draws_its_sword_spends_ki_and_goes_on_after_a_resume():
    roster = roster_file(Ana=f"health=9 {BARE}", Bo="auto=true weapon=9 gun=0 str=0 health=2 fortitude=2")
    lines = "DEF1\nheal ana 9\n" * 6
    out = cli("fight", roster, "--best-play", "--seed", 1, stdin=lines).out + cli("resume", stdin=lines).out
    thrown = Counter(re.findall(r"Bo throws (\w+)", out))
    assert thrown.total() == 12 and thrown["Melee"] + thrown["Lunge"] + thrown["Feint"] + thrown["Disarm"] > 8
    assert out.count("(KPF)") == 1
