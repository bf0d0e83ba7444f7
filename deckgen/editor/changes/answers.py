"""A list's open questions, and the answer to one."""

from collections.abc import Sequence

from card_data.common.errors import Mistake, Question
from card_data.model.kit import Kit
from card_data.model.rows import Rows
from card_data.reading.lists.choices import joined, with_answers
from deckgen.editor.changes.columns import put_rows, rows_of
from deckgen.editor.changes.draft import Draft
from deckgen.editor.splicing.toml_values import written

_DECK = """\
[deck]
name = {name}
overflow = "continue"  # long text goes on over further cards

[rows]
file = {file}
guess = true  # a column that is not named here is placed by what it holds
"""


def questions_of(kit: Kit) -> list[Question]:
    return [problem for problem in kit.warnings if isinstance(problem, Question)]


def answer(draft: Draft, maps: Sequence[str]) -> None:
    """The deck says only this and what was settled before, so that the other questions stay open."""
    kit = draft.kit
    if not questions_of(kit):
        raise Mistake("The list has no question left.")
    assumed = {question.choices[0].map for question in questions_of(kit)}
    settled = [each for each in kit.lists[0].answers if each not in assumed]
    draft.deck_path(_DECK.format(name=written(kit.name), file=written(kit.path.name)))
    before, said = Rows.model_validate(rows_of(draft)), joined(maps) if maps[1:] else "".join(maps)
    if before.answer and "show=" in said:  # what is on the back may have been unticked
        settled.append(f"answer={','.join(before.answer)}")
    old, new = (each.model_dump(mode="json") for each in (before, with_answers(before, [*settled, said])))
    for key, value in new.items():
        if value != old[key]:
            put_rows(key, draft, value)
