"""Any line: a command by its first word, or else the game's own move."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from card_data.common import limits
from card_data.common.errors import excerpt
from card_data.model.roster import name_key
from card_data.model.words import COMMANDS, CommandWord
from resolve.engine import game_of
from resolve.engine.core.commands import Init, Round, Spend, Turn
from resolve.engine.core.state import State
from resolve.errors import Illegal, Incomplete, Refused, Unreadable
from resolve.notation.requests import Fix, Question, Redo, Request, Rewrite, Undo
from resolve.notation.rulings import READERS, misuse, read_spend
from resolve.notation.throws import read_round
from resolve.notation.turns import read_turn
from resolve.notation.words import likely, matching


def read_line(state: State, line: str, earlier: State | None = None) -> Request | Rewrite | Question:
    """What a line asks for. `earlier` is the state before the last line, for `fix`. Raises `Refused`."""
    first, _, rest = line.partition(" ")
    word, rest = first.lower(), rest.strip()
    command = None if rest.startswith(":") else state.rules.commands.get(word)
    if command is None:
        if word == "init" and state.rules.system.fights and not rest.startswith(":") and not _is_name(state, word):
            return Init()  # the game says why it has none
        return _read_move(state, line)
    if not _is_name(state, word):
        return _read_command(state, command, rest, earlier)
    # A card or a fighter has the command's name. A question would take any words, so the move is tried first.
    if command.kind == "question" and (rest or command.parts == "needed"):
        with suppress(Refused):
            return _read_move(state, line)
    try:
        return _read_command(state, command, rest, earlier)
    except Refused as as_command:
        try:
            return _read_move(state, line)
        except (Incomplete, Illegal):
            raise
        except Refused:
            raise as_command from None


def _is_name(state: State, word: str) -> bool:
    """Whether a move could begin with this word."""
    if state.rules.system.fights:
        return any(name_key(card.name.partition(" ")[0]) == word for card in state.rules.book.cards)
    return any(name_key(fighter.name.partition(" ")[0]) == word for fighter in state.fighters)


def _read_command(state: State, command: CommandWord, rest: str, earlier: State | None) -> Request | Rewrite | Question:
    word = command.word
    if rest and command.parts == "none":
        raise Unreadable(f"Nothing follows {word}.", f'Type {word} alone, without "{excerpt(rest)}".')
    if not rest and command.parts == "needed":
        raise misuse(word)
    if command.kind == "question":
        return Question(word, rest)
    if command.kind == "ruling":
        _check_length(f"{word} {rest}")
        return READERS[word](state, rest)
    if word != "fix":
        return Undo() if word == "undo" else Redo()
    if earlier is None:
        raise Illegal("There is no line to fix yet.")
    inner = COMMANDS.get(rest.partition(" ")[0].lower())
    if inner is not command or _is_name(earlier, word):
        request = read_line(earlier, rest)
        if not isinstance(request, Rewrite | Question):
            return Fix(request, rest)
    raise Unreadable(f'"{excerpt(rest)}" is no part of the fight, so it cannot stand in for a line.')


def _check_length(command: str) -> None:
    if len(command) > limits.COMMAND_CHARS:
        raise Unreadable(f"The command is past the limit of {limits.COMMAND_CHARS:,} characters.")


def _read_spending(state: State, line: str, commands: Iterable[str]) -> Spend:
    """The tracker's own line: a name, and uses of Ki."""
    if not any(mark in line for mark in " :+"):
        command = None if matching(state, line) else likely(line, (), commands)
        fix = f"Did you mean {command}?" if command else "Or type help."
        raise Unreadable("Type a name and a use of Ki, as in: ana KCB.", fix)
    _check_length(line)
    return read_spend(state, line)


_MOVES: dict[type, Callable[[State, str, Iterable[str]], Request]] = {
    Round: read_round,
    Turn: read_turn,
    Spend: _read_spending,
}


def _read_move(state: State, line: str) -> Request:
    return _MOVES[game_of(state).move](state, line, state.rules.commands)
