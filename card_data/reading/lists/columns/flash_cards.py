"""Tells whether a list is flash cards, and which column is each side."""

from card_data.model.lists import ANSWER, QUESTION, Column
from card_data.reading.lists.columns.matching import Plan
from card_data.reading.lists.columns.quizzes import holds_choices, is_choice, series
from card_data.reading.lists.vocabulary import COMPOUND, is_set_aside, matched, vocabulary, words_of

_USUAL_NAME, _USUAL_WORD = 40, 30


def _rank(column: Column, key: str) -> int | None:
    words = vocabulary()
    if key == ANSWER and not is_set_aside(column.header):
        # Beside "Answer", a column such as "Times correct" is a score. Beside "Answers", it says which.
        if matched(column.header) == "answer":
            return 1
        if words.has_word("right", column.header) or matched(column.header) == "rightanswer":
            return 2
    rank = next((rank for meaning, rank in words.meanings(column.header) if meaning == key), None)
    if rank is None and key == ANSWER and words_of(column.header)[1:] in (("index",), ("idx",), ("key",)):
        return COMPOUND if ANSWER in words.hints(column.header) else None
    return rank


def _best_headed(plan: Plan, key: str, other: Column | None = None) -> Column | None:
    """The column whose header best names one side of a flash card, even if that header has other meanings."""
    ranked = [
        (rank, column)
        for column in plan.columns.values()
        if (rank := _rank(column, key)) is not None
        and column != other
        and not (len(column.header) == 1 and len(series(plan, column)) > 1)
        and (not column.role or column.reason == "header")
        and plan.contents(column).values
        and not plan.contents(column).are_pictures
    ]
    return min(ranked)[1] if ranked else None


def find_sides(plan: Plan) -> None:
    """A question and an answer make flash cards."""
    name, text = plan.having("name"), plan.having("text")
    question = plan.having(QUESTION) or (_best_headed(plan, QUESTION) if plan.lacks(QUESTION) else None)
    answer = plan.having(ANSWER) or (_best_headed(plan, ANSWER, question) if plan.lacks(ANSWER) else None)
    if name and name.reason == "header" and not text and plan.lacks(QUESTION):
        if answer and not question and not _has_other_meaning(answer) and _is_word(name):
            question = name
        elif question and question != name and plan.contents(name).are_kinds:
            name = None  # a title that many cards share is their kind
    has_own_name = name is not None and name != question
    if has_own_name and text and answer and answer.reason == "asked" and not plan.having(QUESTION):
        return  # a whole card, with something on its back
    if answer and answer.role != ANSWER and has_own_name and not question and _has_other_meaning(answer):
        return  # a card's name and its definition, or its back
    if not answer and plan.lacks(ANSWER) and not has_own_name and not text:
        question, answer = _pair(plan, question)
    elif answer and not question and not has_own_name and plan.lacks(QUESTION):
        others = [c for c in plan.wordy() if c != answer and not plan.contents(c).are_kinds]
        clues = [c for c in others if len(series(plan, c)) > 2 or holds_choices(plan, c, answer)]
        others = [c for c in others if not vocabulary().is_in("kinds", c.header) and not is_choice(plan, c)] + clues
        question = text if text != answer and text else next(iter(others), None)
        if not question or (len(answer.header) < 2 and answer.role != ANSWER):
            return
    if answer and answer.role != ANSWER:
        plan.give(answer, ANSWER, "header" if _rank(answer, ANSWER) else "guess")
    if answer and question and question.role != QUESTION:
        plan.give(question, QUESTION, "header" if _rank(question, QUESTION) else "guess")
    if question and not (answer or name or text) and plan.lacks(QUESTION) and plan.contents(question).are_sentences:
        plan.give(question, QUESTION, "header")
    if plan.having(QUESTION):
        # These have no place on a flash card's front, and are printed under their headers.
        for column in list(plan.columns.values()):
            if column.role in ("text", "flavor", "name") and column.reason == "header":
                is_type = column.role == "name" and plan.lacks("type") and not is_choice(plan, column)
                plan.give(column, "type" if is_type else "")


def _is_word(name: Column) -> bool:
    """Under a header that is only likely to be the name, such as Character, stands what is to be learnt."""
    return not any(meaning.is_sure for meaning in vocabulary().meanings(name.header))


def _has_other_meaning(column: Column) -> bool:
    return len(column.header) < 2 or any(key != ANSWER for key, _ in vocabulary().meanings(column.header))


def _pair(plan: Plan, question: Column | None) -> tuple[Column | None, Column | None]:
    """The two sides of a word list, or of a quiz with no header."""
    wordy = [column for column in plan.wordy() if column != question]
    languages = [column for column in wordy if vocabulary().is_in("languages", column.header)]
    readings = [column for column in wordy if vocabulary().is_in("readings", column.header)]
    if question and (languages or readings):
        return question, [*languages, *readings][0]
    if len(languages) > 1:
        return languages[0], languages[1]
    sides = [column for column in wordy if not plan.contents(column).are_kinds]
    if plan.table.shape == "halves" and not question and len(plan.free()) == 2:
        return plan.free()[0], plan.free()[1]
    if question or len(sides) < 2:
        return question, None
    if languages and languages[0] in sides:
        other = next(column for column in sides if column != languages[0])
        return min(other, languages[0]), max(other, languages[0])
    front, back = plan.contents(sides[0]), plan.contents(sides[1])
    if front.share(lambda value: value.endswith(("?", "？"))) >= 0.5 or (front.are_sentences and not plan.table.header):
        return sides[0], sides[1]
    if len(plan.columns) == 2 and front.usual_length > _USUAL_NAME >= back.usual_length / 2:
        return (sides[0], sides[1]) if not plan.table.header else (None, None)
    is_word_list = (
        max(front.usual_length, back.usual_length) <= _USUAL_WORD and front.are_sentences == back.are_sentences
    )
    return (sides[0], sides[1]) if is_word_list and len(plan.columns) == 2 else (None, None)
