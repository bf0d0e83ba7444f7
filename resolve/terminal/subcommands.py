"""The subcommands and their options.

NumPy and the server are imported only where they are used: they would add a fifth and two fifths to any command.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from card_data.common.cores import machine_cores
from card_data.common.waiting import waiting
from card_data.model.builtin import GAMES, OWN_GAME
from card_data.model.mechanics import FIGHTING
from card_data.model.roster import PARTY, name_key
from card_data.reading.loader import has_own_game
from card_data.reading.rosters.line_up import empty_roster
from resolve.analysis.question import odds as odds_of
from resolve.analysis.simulate import simulate as simulation_of
from resolve.errors import Illegal, Unreadable
from resolve.fights.fight import Fight as ServedFight  # the kind that writes no file for `save`
from resolve.fights.local_fight import Fight, ki_tracker
from resolve.fights.party.downtime import Between
from resolve.fights.party.roster_file import party_roster, start_party
from resolve.fights.party.store import keep_one
from resolve.terminal import playing, stories
from resolve.terminal.learn import learn as teach
from resolve.terminal.output import print_json, print_lines, progress_bar, warn
from resolve.terminal.results import print_result, print_round
from resolve.terminal.rosters import asked_of, cast_of, fighting_system, named_roster
from resolve.views import cards as card_views
from resolve.views.foes import about_lines, foe_lines, foes_json
from resolve.views.reply import accepted

Kits = Annotated[
    list[str] | None, Option("--kit", metavar="FILE", help="House rules, cards or a whole game. May be repeated.")
]
AsJson = Annotated[bool, Option("--json", help="Answer in JSON.")]
RosterFile = Annotated[Path | None, Option("--roster", metavar="FILE", help="The fighters. Default: A, B, …")]
Seed = Annotated[int | None, Option(metavar="N", help="Makes the program's dice repeat.")]
BestPlay = Annotated[bool, Option("--best-play", help="In a FastDraw duel, the program follows the solved strategy.")]
JournalFile = Annotated[Path | None, Argument(help="Default: the latest fight.", show_default=False)]
NewJournal = Annotated[Path | None, Option(metavar="FILE", help="Default: a new file in your data folder.")]
System = Annotated[
    str, Option(metavar="NAME", help="Without a roster: fastdraw or metatoy. Default: the kit's, or fastdraw.")
]
Carry = Annotated[bool, Option("--carry", help="The party keeps its health and Ki from the latest fight.")]
CarryFrom = Annotated[Path | None, Option(metavar="JOURNAL", help="The same, from this fight.")]
Practice = Annotated[bool, Option("--practice", help="Leave the party as it was, and deal any draw that is left out.")]
_ROSTER = "A file; or for an example, fastdraw, metatoy, d20, roll-under or dice-pool."


def round_(
    throws: Annotated[list[str], Argument(help="One for each fighter, such as KIK7 DEF4.", show_default=False)],
    roster: RosterFile = None,
    seed: Seed = None,
    kit: Kits = None,
    as_json: AsJson = False,
) -> None:
    """Settle one FastDraw round. The word "round" may be left out."""
    if not roster and has_own_game(kit or ()):
        raise Illegal("A single round is FastDraw's.", "For this game, use `resolve fight` or `resolve odds`.")
    print_round(throws, asked_of(roster, kit), kit or (), seed, as_json)


def fight(
    roster: Annotated[Path | None, Argument(help=f"{_ROSTER} Default: ask.", show_default=False)] = None,
    journal: NewJournal = None,
    seed: Seed = None,
    system: System = "",
    carry: Carry = False,
    carry_from: CarryFrom = None,
    practice: Practice = False,
    best_play: BestPlay = False,
    kit: Kits = None,
    as_json: AsJson = False,
) -> int:
    """Run a whole fight, at a prompt or from standard input."""
    earlier = playing.earlier_fight(carry, carry_from)
    cast, system, kits = cast_of(roster, system, kit)
    cast = cast or playing.gather(system, kits, as_json)
    if cast is None:
        return 0
    return playing.begin(playing.new_fight(Fight, cast, earlier, seed, best_play, practice), journal, as_json)


def serve(
    roster: Annotated[
        Path | None, Argument(help=f"{_ROSTER} With --resume, a journal. Default: set up there.", show_default=False)
    ] = None,
    lan: Annotated[bool, Option("--lan", help="Let phones on this network join.")] = False,
    resume: Annotated[bool, Option("--resume", help="Go on with a fight, its seats and its picks.")] = False,
    public_url: Annotated[str, Option(metavar="URL", help="The address of your own tunnel to this server.")] = "",
    port: Annotated[int | None, Option(metavar="N", help="Default: 8713, or any that is free. 0 picks one.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open the referee's page.")] = False,
    journal: NewJournal = None,
    seed: Seed = None,
    system: System = "",
    carry: Carry = False,
    carry_from: CarryFrom = None,
    practice: Practice = False,
    best_play: BestPlay = False,
    kit: Kits = None,
    as_json: AsJson = False,
) -> None:
    """Run a fight in browsers: secret throws from phones, and a screen for the table."""
    from resolve.terminal import hosting  # with Starlette and uvicorn

    reach = hosting.Reach(port, lan, hosting.checked_url(public_url))
    if not resume:
        earlier, (cast, system, kits) = playing.earlier_fight(carry, carry_from), cast_of(roster, system, kit)
        is_a_party = cast and cast.fighters and all(name_key(each.side) == PARTY for each in cast.fighters)
        if cast and is_a_party and roster and roster.is_file() and not cast.party:
            cast = party_roster(roster, cast.system, cast.kits)
        played = playing.new_fight(ServedFight, cast or empty_roster(system, kits), earlier, seed, best_play, practice)
    elif seed is not None or carry or carry_from or practice or best_play:
        raise Unreadable("A fight goes on as it began.", "Leave out --seed, --carry, --practice and --best-play.")
    else:
        played = playing.open_past(ServedFight, roster or journal, kit or (), read_only=False)
    hosting.host(played, journal, seed, reach, not no_browser, as_json)


def referee(journal: JournalFile = None, as_json: AsJson = False) -> None:
    """Show the address of the referee's page, while a fight is served."""
    from resolve.terminal import hosting

    hosting.print_referee(journal, as_json)


def resume(journal: JournalFile = None, kit: Kits = None, as_json: AsJson = False) -> int:
    """Go on with a fight."""
    with playing.open_past(Fight, journal, kit or (), read_only=False) as past:
        return playing.run(past, as_json)


def log(
    journal: JournalFile = None,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write it here.")] = None,
    kit: Kits = None,
    as_json: AsJson = False,
) -> None:
    """Print a fight's story as Markdown."""
    stories.print_log(playing.open_past(Fight, journal, kit or (), read_only=True), output, as_json)


def recap(
    source: Annotated[
        Path | None, Argument(help="A journal, or a party's roster. Default: the latest fight.", show_default=False)
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write it as .md, .html or .pdf.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Tell a fight, or a party's whole campaign, for its players."""
    stories.print_recap(source, output, as_json)


def explain(
    code: Annotated[list[str], Argument(help="A card's code or name, such as KIK or metatoy:DEF.", show_default=False)],
    roster: Annotated[Path | None, Option(metavar="FILE", help="Use this roster's system and kits.")] = None,
    kit: Kits = None,
    as_json: AsJson = False,
) -> None:
    """Show a card's rule."""
    cast = named_roster(roster, kit)
    systems = list(dict.fromkeys((cast.system, cast.ki_book.system))) if cast else []
    found = card_views.explain(" ".join(code), cast.kits if cast else kit or (), systems)
    if as_json:
        print_json(card_views.cards_json(found))
    else:
        print_lines(card_views.describe(found).split("\n"))


def ki(
    words: Annotated[list[str] | None, Argument(help="Such as: add Ana fortitude=3, ana KCB, rest, help.")] = None,
    roster: Annotated[Path | None, Option(metavar="FILE", help="Add this roster's fighters who have Ki.")] = None,
    journal: Annotated[Path | None, Option(metavar="FILE", help="Keep another party, in this file.")] = None,
    kit: Kits = None,
    as_json: AsJson = False,
) -> int:
    """Track a party's Ki, from one run to the next."""
    with ki_tracker(journal, named_roster(roster, kit), kit or ()) as tracker:
        return playing.track(tracker, words or (), as_json)


def party(
    file: Annotated[Path, Argument(help="The roster of the heroes.", show_default=False)],
    words: Annotated[list[str] | None, Argument(help="Such as: rest, level ana, give ana gold 20, undo, help.")] = None,
    kit: Kits = None,
    as_json: AsJson = False,
) -> int:
    """Show a party between fights, or rest, heal and change it."""
    if words and words[0].lower() == "keep" and len(words) == 2 and words[1].isdigit():
        warn([keep_one(file, words[1])])
        words = ["status"]
    if words and words[0].lower() == "new" and len(words) <= 2:
        game = "".join(words[1:])
        game = game if Path(game).suffix else game.lower()
        is_a_kit = game in GAMES or Path(game).suffix
        if is_a_kit or game in ("", *FIGHTING) or not file.exists():  # or else it may be a line for Newt
            _, system, kits = cast_of(None, "", [game, *(kit or ())]) if is_a_kit else cast_of(None, game, kit)
            start_party(empty_roster(system, kits), file)
            words, kit = [], None
    return playing.track(Between(file, kit or ()), words or (), as_json)


def foes(
    system: Annotated[
        str, Argument(help="fastdraw, metatoy or a game's file. Default: the first two.", show_default=False)
    ] = "",
    kit: Kits = None,
    as_json: AsJson = False,
) -> None:
    """List the ready-made foes."""
    kit = [system, *(kit or ())] if system.lower() in GAMES or Path(system).suffix else kit
    named = (
        [OWN_GAME]
        if has_own_game(kit or ())
        else [fighting_system(system)]
        if system and not Path(system).suffix
        else FIGHTING
    )
    rules = [empty_roster(name, kit or ()) for name in named]
    if as_json:
        kits = [each.book.kit for each in rules if each.book.kit]
        print_json(accepted(kits=kits, foes=[foe for each in rules for foe in foes_json(each.book)]))
    else:
        pages = [
            "\n".join([each.book.title, *about_lines(each.book), "", *foe_lines(each.book, each.ki_book)])
            for each in rules
        ]
        print_lines("\n\n".join(pages).split("\n"))


def learn(seed: Seed = None, as_json: AsJson = False) -> None:
    """Learn FastDraw in five minutes, by playing it."""
    teach(seed, as_json)


def odds(
    line: Annotated[list[str], Argument(help="Such as KIK DEF, or RNG+adv+KCB for Metatoy.", show_default=False)],
    roster: RosterFile = None,
    distance: Annotated[
        str | None, Option("--range", metavar="N", help="Metres, or close, short, medium, long.")
    ] = None,
    bonus: Annotated[int | None, Option(metavar="N", help="In turns: the attacker's attributes.")] = None,
    defence: Annotated[int | None, Option("--def", metavar="N", help="In turns: the target's defence.")] = None,
    kit: Kits = None,
    as_json: AsJson = False,
) -> None:
    """Work out the exact chances of an exchange or an attack."""
    cast = asked_of(roster, kit, FIGHTING)
    with waiting():
        result = odds_of(" ".join(line), cast, kit or (), distance=distance, bonus=bonus, defence=defence)
    print_result(result, as_json)


def balance(
    roster: RosterFile = None,
    cards: Annotated[
        str, Option(metavar="CODES", help="A duel (unarmed, blades, guns or all), or card codes with commas between.")
    ] = "",
    kit: Kits = None,
    as_json: AsJson = False,
) -> None:
    """Solve a FastDraw duel: who wins, and which cards best play uses."""
    from resolve.games.fastdraw.duels.balance import balance  # with NumPy

    cast, chosen = asked_of(roster, kit), [word for word in cards.split(",") if word.strip()]
    with progress_bar() as progress:
        result = balance(cast, kit or (), cards=chosen, progress=progress)
    print_result(result, as_json)


def simulate(
    roster: Annotated[Path, Argument(help=_ROSTER, show_default=False)],
    fights: Annotated[
        int | None,
        Option(
            "--fights",
            "-n",
            metavar="N",
            help="How many to play. Default: 600, and more until the wins are known within 2 points.",
        ),
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="Another seed gives other dice.")] = 0,
    best_play: BestPlay = False,
    kit: Kits = None,
    as_json: AsJson = False,
) -> None:
    """Play an encounter many times, to see who wins it."""
    cast = named_roster(roster, kit)
    assert cast is not None
    cores = machine_cores()
    with progress_bar() as progress:
        result = simulation_of(cast, fights, seed=seed, best_play=best_play, workers=min(cores, 8), progress=progress)
    print_result(result, as_json)


COMMANDS: dict[str, Callable[..., int | None]] = {
    command.__name__.rstrip("_"): command
    for command in (
        round_,
        learn,
        fight,
        serve,
        referee,
        resume,
        log,
        recap,
        party,
        foes,
        explain,
        ki,
        odds,
        balance,
        simulate,
    )
}
