"""Places the columns that no header explains, as a person would: by what they hold."""

from card_data.model.lists import ANSWER, BACK_NOTE, DETAIL, FIELD, PARAGRAPH, QUESTION, STAT, UNUSED, Column
from card_data.model.types import field_key
from card_data.reading.lists.colors import PALETTE
from card_data.reading.lists.matching import Plan
from card_data.reading.lists.sources.sheet import Picture
from card_data.reading.lists.vocabulary import COMPOUND, KEY, is_set_aside, matched, vocabulary, words_of

MOST_STATS = 6
_USUAL_NAME, _LONGEST_NAME, _USUAL_WORD = 40, 90, 30
# Fields that a ready-made template prints.
_TEMPLATE_FIELDS = ("footer",)


def guess_columns(plan: Plan) -> None:
    """Give every free column a role, or a reason for having none."""
    _set_aside(plan)
    _find_sides(plan)
    find_pasted_art(plan)
    _find_art(plan)
    if not plan.having(QUESTION):
        _find_name_and_text(plan)
    _find_type(plan)
    _place_others(plan)
    _find_coloring(plan)


def _set_aside(plan: Plan) -> None:
    for column in plan.free():
        contents = plan.contents(column)
        if is_set_aside(column.header):
            plan.give(column, UNUSED, "asked" if column.header.startswith("_") else "private")
        elif not contents.values and not contents.has_errors:
            plan.give(column, UNUSED, "empty")
        elif column.position in plan.table.sheet.hidden_columns:
            plan.give(column, UNUSED, "hidden")
        elif field_key(column.header) in _TEMPLATE_FIELDS:
            plan.columns[column.position] = column._replace(role=FIELD, reason="header", field=column.header)


def _rank(column: Column, key: str) -> int | None:
    return next((rank for meaning, rank in vocabulary().meanings(column.header) if meaning == key), None)


def _best_headed(plan: Plan, key: str, other: Column | None = None) -> Column | None:
    """The column whose header best names one side of a flash card, even if that header has other meanings."""
    ranked = [
        (rank, column)
        for column in plan.columns.values()
        if (rank := _rank(column, key)) is not None
        and column != other
        and (not column.role or column.reason == "header")
        and plan.contents(column).values
        and not plan.contents(column).are_pictures
    ]
    return min(ranked)[1] if ranked else None


def _wordy(plan: Plan) -> list[Column]:
    """The free columns that could be what a card says."""
    return [
        column
        for column in plan.free()
        if plan.contents(column).are_words
        and not vocabulary().is_private(column.header)
        and (column.header or not plan.table.header or plan.contents(column).filled > 0.5)
    ]


def _find_sides(plan: Plan) -> None:
    """A question and an answer make flash cards."""
    name, text = plan.having("name"), plan.having("text")
    question = plan.having(QUESTION) or (_best_headed(plan, QUESTION) if plan.lacks(QUESTION) else None)
    answer = plan.having(ANSWER) or (_best_headed(plan, ANSWER, question) if plan.lacks(ANSWER) else None)
    has_own_name = name is not None and name != question
    if answer and answer.role != ANSWER and has_own_name and not question and (answer.role or len(answer.header) < 2):
        return  # a card's name and its definition, or its back
    if not answer and plan.lacks(ANSWER) and not has_own_name and not text:
        question, answer = _pair(plan, question)
    elif answer and not question and not has_own_name and plan.lacks(QUESTION):
        others = [c for c in _wordy(plan) if c != answer and not plan.contents(c).are_kinds]
        question = text if text != answer and text else next(iter(others), None)
        if not question or (len(answer.header) < 2 and answer.role != ANSWER):
            return
    if answer and answer.role != ANSWER:
        plan.give(answer, ANSWER, "header" if _rank(answer, ANSWER) else "guess")
    if answer and question and question.role != QUESTION:
        plan.give(question, QUESTION, "header" if _rank(question, QUESTION) else "guess")
    if plan.having(QUESTION):
        # These have no place on a flash card's front, and are printed under their headers.
        for column in list(plan.columns.values()):
            if column.role in ("text", "flavor", "name") and column.reason == "header":
                plan.give(column, "type" if column.role == "name" and plan.lacks("type") else "")


def _pair(plan: Plan, question: Column | None) -> tuple[Column | None, Column | None]:
    """The two sides of a word list, or of a quiz with no header."""
    wordy = [column for column in _wordy(plan) if column != question]
    languages = [column for column in wordy if vocabulary().is_in("languages", column.header)]
    if question and languages:
        return question, languages[0]
    if len(languages) > 1:
        return languages[0], languages[1]
    sides = [column for column in wordy if not plan.contents(column).are_kinds]
    if question or len(sides) < 2:
        return question, None
    if languages and languages[0] in sides:
        other = next(column for column in sides if column != languages[0])
        return min(other, languages[0]), max(other, languages[0])
    front, back = plan.contents(sides[0]), plan.contents(sides[1])
    if front.share(lambda value: value.endswith(("?", "？"))) >= 0.5:
        return sides[0], sides[1]
    if len(plan.columns) == 2 and front.usual_length > _USUAL_NAME >= back.usual_length / 2:
        return (sides[0], sides[1]) if not plan.table.header else (None, None)
    is_word_list = (
        max(front.usual_length, back.usual_length) <= _USUAL_WORD and front.are_sentences == back.are_sentences
    )
    return (sides[0], sides[1]) if is_word_list and len(plan.columns) == 2 else (None, None)


def find_pasted_art(plan: Plan) -> None:
    for column in plan.free():
        if plan.lacks("art") and plan.contents(column).share(lambda value: isinstance(value, Picture)) > 0.5:
            plan.give(column, "art")


def _find_art(plan: Plan) -> None:
    for column in plan.free():
        is_back = any(vocabulary().is_in("back_pictures", word) for word in words_of(column.header))
        role = "back" if is_back else "art"
        if plan.contents(column).are_pictures and plan.lacks(role) and not plan.is_mentioned(column):
            plan.give(column, role)


def _name_score(plan: Plan, column: Column) -> float:
    contents = plan.contents(column)
    if contents.usual_length > _USUAL_NAME or contents.longest > _LONGEST_NAME or contents.filled < 0.5:
        return 0
    score = contents.distinct * contents.filled
    if contents.are_kinds or vocabulary().is_in("kinds", column.header) or vocabulary().is_in("main", column.header):
        return 0
    if contents.are_sentences or contents.are_identifiers:
        score *= 0.6
    return score * 0.97**column.position


def _find_name_and_text(plan: Plan) -> None:
    art = plan.having("art")
    is_wordless = not plan.having("name", "text") and all(plan.contents(c).are_stats for c in _wordy(plan))
    if art and art.reason != "guess" and is_wordless:
        return  # pictures of whole cards
    is_unknown = plan.lacks("name")
    if is_unknown and (len(_wordy(plan)) > 1 or plan.having("text", "art") or _has_figures(plan)):
        best = max(_wordy(plan), key=lambda column: _name_score(plan, column), default=None)
        if best and _name_score(plan, best) > 0.3:
            plan.give(best, "name")
    if plan.lacks("text") and (text := _longest(plan, is_unknown)):
        plan.give(text, "text")
    if plan.having("name", "art") or not plan.lacks(QUESTION):
        return
    # Words alone make prompt cards.
    figures = [column for column in plan.free() if not vocabulary().is_private(column.header)]
    if alone := plan.having("text", "flavor") or next(iter([*_wordy(plan), *figures, *plan.free()]), None):
        plan.give(alone, QUESTION, alone.reason)


def _has_figures(plan: Plan) -> bool:
    others = (column for column in plan.free() if not vocabulary().is_private(column.header))
    return bool(plan.having("cost")) or any(plan.contents(column).are_numbers for column in others)


def _longest(plan: Plan, is_unknown: bool) -> Column | None:
    """The column for the text. Under a known name, short columns are stats, and not one of them is the text."""
    if "text" in plan.setting.given:
        return None
    wordy = [column for column in _wordy(plan) if not plan.is_mentioned(column) and column.header != KEY]
    long = [column for column in wordy if not plan.contents(column).are_stats and not _is_machine(plan, column)]
    if not long and is_unknown:
        long = [c for c in wordy if not plan.contents(c).are_kinds and not vocabulary().is_header(c.header)]
        long = [c for c in long if not _are_kind_words(plan, c)]
    if not long and not wordy:
        long = [c for c in plan.free() if vocabulary().is_in("notes", c.header) and not plan.contents(c).are_stats]
    best = max(long, key=lambda column: plan.contents(column).bulk, default=None)
    # Of "On play" and "On death", neither is the text: each needs its header.
    is_one_of_several = best and best.header and len(long) > 1 and plan.contents(best).filled < 0.8
    return None if is_one_of_several and plan.having("name") else best


def _are_kind_words(plan: Plan, column: Column) -> bool:
    return plan.contents(column).share(lambda value: vocabulary().meaning(value) == "name") > 0.5


def _is_machine(plan: Plan, column: Column) -> bool:
    """Addresses, files and long keys mean nothing on paper."""
    contents = plan.contents(column)
    is_key = contents.are_identifiers and (contents.usual_length > 18 or contents.share(lambda v: "_" in v) > 0.5)
    return contents.are_addresses or contents.are_pictures or (is_key and contents.distinct > 0.8)


def _find_type(plan: Plan) -> None:
    """A kind of card needs no label, and a column with no header has none."""
    for column in _wordy(plan):
        contents = plan.contents(column)
        if plan.having(QUESTION):
            is_type = vocabulary().is_in("kinds", column.header) or (not column.header and contents.are_kinds)
        else:
            is_type = not plan.table.header and (contents.are_kinds or _are_kind_words(plan, column))
        if is_type and plan.lacks("type") and contents.are_stats:
            plan.give(column, "type")


def _place_others(plan: Plan) -> None:
    words = vocabulary()
    is_picture_card = not plan.having("name", QUESTION)
    for column in plan.free():
        contents = plan.contents(column)
        is_color = words.meaning(column.header) == "color" and not contents.share(lambda value: "{{" in value)
        is_copy = any(_is_copy(plan, column, other) for other in plan.columns.values() if other.role == "name")
        if not column.header and plan.table.header:
            plan.give(column, UNUSED, "no header")
        elif (
            (words.is_private(column.header) and not is_color)
            or _is_machine(plan, column)
            or is_copy
            or column.header == KEY
            or _numbers_rows(plan, column)
        ):
            plan.give(column, UNUSED, "private")
        elif matched(column.header) in ("icon", "template") or is_picture_card:
            plan.give(column, UNUSED, "unsuited")
        elif plan.having(ANSWER) and plan.having(QUESTION):
            is_choice = any(words.is_in("choices", word.rstrip("0123456789")) for word in words_of(column.header)[:1])
            plan.give(column, PARAGRAPH if is_choice else BACK_NOTE)
        else:
            is_short = contents.are_stats and (bool(column.header) or not contents.are_sentences)
            role = STAT if is_short or not contents.values else PARAGRAPH
            is_barred = role in plan.barred or (role == STAT and "stats" in plan.setting.given)
            plan.give(column, UNUSED if is_barred else role, "not chosen" if is_barred else "guess")


def _is_copy(plan: Plan, column: Column, name: Column) -> bool:
    """A column that repeats the name, as fire-bolt does."""
    rows = plan.table.rows[:50]
    same = sum(matched(row.cell(column.position)) == matched(row.cell(name.position)) != "" for row in rows)
    return len(rows) > 2 and same > 0.8 * len(rows)


def _numbers_rows(plan: Plan, column: Column) -> bool:
    values = plan.contents(column).values
    is_run = values[:50] in ([str(n + start) for n in range(len(values[:50]))] for start in (0, 1))
    return not column.header and len(values) > 3 and is_run


def limit_stats(plan: Plan) -> None:
    """The stat row takes the most telling columns. The rest start the text."""
    words = vocabulary()
    asked = [matched(header) for header in plan.setting.rows.stats or ()]

    def order(column: Column) -> tuple[int, int]:
        contents = plan.contents(column)
        if column.reason == "asked":
            return 0, next((at for at, name in enumerate(asked) if name in names_of(column)), 0)
        if words.is_in("minor", column.header) or (
            len(contents.kinds) == 1 < len(contents.values) and contents.filled == 1
        ):
            return 4, column.position
        return 1 if words.is_in("main", column.header) else 3 if contents.are_ticks else 2, column.position

    def names_of(column: Column) -> tuple[str, ...]:
        return matched(column.header), column.letters.lower(), str(column.position + 1)

    for column in sorted((c for c in plan.columns.values() if c.role == STAT), key=order)[MOST_STATS:]:
        plan.give(column, DETAIL, column.reason)


def _find_coloring(plan: Plan) -> None:
    """A column of a few kinds colours the cards, if it is printed too: colour is never the only signal."""
    words = vocabulary()
    if plan.having("color") or plan.barred & {"color", "color_by"} or "color" in plan.setting.given:
        return
    ranked = []
    for column in plan.columns.values():
        contents = plan.contents(column)
        is_few = contents.are_words and 1 < len(contents.kinds) <= len(PALETTE)
        if words.meaning(column.header) == "color" and contents.are_words and column.reason != "asked":
            ranked.append((0, column.position))
        elif not (is_few and contents.are_kinds and column.role in ("type", STAT, DETAIL)):
            continue
        elif words.is_in("kinds", column.header):
            ranked.append((1 + words.rank_in("kinds", column.header), column.position))
        elif column.role == "type":
            ranked.append((COMPOUND, column.position))
    if ranked:
        plan.color_by = min(ranked)[1]
