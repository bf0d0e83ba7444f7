"""Places the columns that no header explains, as a person would: by what they hold."""

import re
from collections.abc import Callable

from card_data.model.lists import ANSWER, BACK_NOTE, DETAIL, PARAGRAPH, QUESTION, STAT, UNUSED, Column
from card_data.model.types import field_key
from card_data.reading.lists.colors import PALETTE, are_colors
from card_data.reading.lists.columns.clutter import (
    are_note_types,
    are_records,
    is_bookkeeping,
    is_machine,
    is_repeat,
    is_setting,
    leave_out_translations,
)
from card_data.reading.lists.columns.flash_cards import find_sides
from card_data.reading.lists.columns.groups import find_groups, find_pairs
from card_data.reading.lists.columns.loose_headers import follow_loose_headers
from card_data.reading.lists.columns.matching import Plan
from card_data.reading.lists.columns.quizzes import is_choice, is_line, is_wrong_answer, series, stem
from card_data.reading.lists.contents import is_address, is_picture, is_unread_picture
from card_data.reading.lists.icons import is_icon_name, stand_in
from card_data.reading.lists.sources.sheet import Picture
from card_data.reading.lists.vocabulary import COMPOUND, KEY, VALUE, is_set_aside, matched, vocabulary, words_of
from card_data.reading.looks import look_fields

_INITIALS = re.compile("[A-Z]{2,3}")
_MARK = re.compile("[-*|.=#]+")  # in a column that only keeps others apart
_TRIED = 30  # of a column's values, as the names of pictures
_USUAL_NAME, _LONGEST_NAME, _USUAL_STAT = 40, 90, 20


def guess_columns(plan: Plan, find_picture: Callable[[str], object]) -> None:
    """Give every free column a role, or a reason for having none."""
    _set_aside(plan)
    find_pairs(plan)
    find_sides(plan)
    find_pasted_art(plan)
    _find_art(plan, find_picture)
    _find_icons(plan, find_picture)
    _try_pictures(plan, find_picture)
    find_groups(plan)
    if not plan.having(ANSWER):
        leave_out_translations(plan)
    follow_loose_headers(plan)
    if not plan.having(QUESTION):
        _find_name_and_text(plan)
    _find_type(plan)
    _place_others(plan)
    _find_coloring(plan)


def _set_aside(plan: Plan) -> None:
    named = plan.having("template")
    boxed = look_fields([*plan.setting.templates, *(plan.contents(named).values if named else ())])
    for column in plan.free():
        contents = plan.contents(column)
        if column.position in plan.kept:
            continue
        # InDesign's data merge marks a column of pictures with @.
        if is_set_aside(column.header) and not (column.header.startswith("@") and contents.are_pictures):
            plan.give(column, UNUSED, "asked" if column.header.startswith("_") else "private")
        elif not contents.values and not contents.has_errors:
            plan.give(column, UNUSED, "empty")
        elif plan.table.header and not column.header and contents.share(_MARK.fullmatch) == 1:
            plan.give(column, UNUSED, "no header")
        elif column.position in plan.table.sheet.hidden_columns:
            plan.give(column, UNUSED, "hidden")
        elif are_records(contents) and (plan.having("name", "text") or len(plan.wordy()) > 1):
            plan.give(column, UNUSED, "setting")
        elif field_key(column.header) == "footer" or (field_key(column.header) in boxed and contents.are_stats):
            plan.make_field(column)


def find_pasted_art(plan: Plan) -> None:
    for column in plan.free():
        if plan.lacks("art") and plan.contents(column).share(lambda value: isinstance(value, Picture)) > 0.5:
            plan.give(column, "art")


def _find_art(plan: Plan, find_picture: Callable[[str], object]) -> None:
    # Beside the art may stand a frame or an icon that many cards share.
    for column in sorted(plan.free(), key=lambda each: plan.contents(each).distinct < 0.4):
        is_back = any(vocabulary().is_in("back_pictures", word) for word in words_of(column.header))
        role = "back" if is_back else "art"
        if plan.contents(column).are_pictures and plan.lacks(role) and not plan.is_mentioned(column):
            plan.give(column, role)
    # A program adds the folder and the ending itself. Words that a player would read are never taken for that.
    for column in plan.free():
        contents = plan.contents(column)
        tried = contents.kinds[:_TRIED]
        is_key = 2 * sum("_" in value or is_picture(value) for value in tried) >= len(tried)
        is_key = is_key or vocabulary().is_private(column.header)
        is_key = is_key and vocabulary().meaning(column.header) != "template"
        is_open = is_key and plan.lacks("art") and len(tried) > 2 and not plan.is_mentioned(column)
        if is_open and not contents.are_addresses and 2 * sum(bool(find_picture(name)) for name in tried) > len(tried):
            plan.give(column, "art")


def _find_icons(plan: Plan, find_picture: Callable[[str], object]) -> None:
    """Names from some set of icons, under a header for icons or for art, that are no files here."""
    for column in list(plan.columns.values()):
        contents, is_art = plan.contents(column), column.role == "art" and column.reason != "asked"
        is_headed = vocabulary().is_in("icons", column.header) and (is_art or not column.role)
        is_symbol = not column.role and vocabulary().is_in("symbols", column.header)
        is_spelt_so = (
            (is_art or is_symbol) and not contents.are_pictures and contents.share(lambda value: "-" in value) >= 0.3
        )
        if not (is_headed or is_spelt_so) or not plan.lacks("icon") or plan.is_mentioned(column):
            continue
        is_set = (
            contents.share(is_icon_name) > 0.8 and contents.share(lambda v: plan.has_icon(v) or stand_in(v)) >= 0.25
        )
        if is_set and column.position not in plan.kept and not any(map(find_picture, contents.kinds[:_TRIED])):
            plan.give(column, "icon")


def _try_pictures(plan: Plan, find_picture: Callable[[str], object]) -> None:
    """A list that came without its pictures prints without them. Words that name none are printed as words."""
    for column in list(plan.columns.values()):
        contents = plan.contents(column)
        if column.role not in ("art", "back") or column.reason == "asked" or contents.are_addresses:
            continue
        names = [value for value in contents.kinds if not is_address(value)]
        if not contents.values and not contents.has_errors and column.role == "art":
            plan.give(column, UNUSED, "empty")
        if not names or (column.role == "back" and not contents.are_pictures) or any(map(find_picture, names)):
            continue
        if contents.are_pictures or contents.are_files or contents.are_identifiers:
            if plan.having("name", "text", QUESTION) or plan.wordy():
                plan.give(column, UNUSED, "not read" if contents.share(is_unread_picture) > 0.5 else "no files")
            else:
                plan.unfound.add(column.position)
        else:
            plan.give(column, "")
            plan.kept.add(column.position)
            plan.misnamed[column.label] = "not pictures"


def _name_score(plan: Plan, column: Column) -> float:
    contents = plan.contents(column)
    if contents.usual_length > _USUAL_NAME or contents.longest > _LONGEST_NAME or contents.filled < 0.5:
        return 0
    # Some cards may come twice, and the first column is the usual place.
    score = min(1, contents.distinct + 0.35) * contents.filled
    if contents.are_kinds or vocabulary().is_in("kinds", column.header) or vocabulary().is_in("main", column.header):
        return 0
    if contents.share(lambda value: "|" in value or "\n" in value) > 0.3:
        return 0
    if is_line(plan, column) or (is_choice(plan, column) and len(column.header) > 1):
        return 0
    if contents.are_sentences or contents.are_identifiers or contents.share(_INITIALS.fullmatch) > 0.9:
        score *= 0.6
    return score * 0.97**column.position


def _find_name_and_text(plan: Plan) -> None:
    art = plan.having("art")
    is_wordless = not plan.having("name", "text") and all(plan.contents(c).are_stats for c in plan.wordy())
    figures = sum(plan.contents(column).are_numbers for column in plan.public())
    if art and art.reason != "guess" and is_wordless and figures < 2:
        return  # pictures of whole cards
    is_unknown = plan.lacks("name")
    key = next((column for column in plan.free() if column.header == KEY), None)
    if is_unknown and key and plan.contents(key).share(str.isdecimal) < 1 and not plan.contents(key).are_identifiers:
        plan.give(key, "name")
    if plan.lacks("name") and (len(plan.wordy()) > 1 or plan.having("text", "art", "cost") or figures):
        best = max(plan.wordy(), key=lambda column: _name_score(plan, column), default=None)
        if best and _name_score(plan, best) > 0.3:
            plan.give(best, "name")
    if plan.lacks("text") and (text := _longest(plan, is_unknown)):
        plan.give(text, "text")
    if art and art.reason == "guess" and plan.lacks("name") and plan.having("text"):
        # Over a picture and a text, a few words are a title even if many cards share them.
        for column in [each for each in plan.wordy() if plan.contents(each).are_kinds][:1]:
            plan.give(column, "name")
    if plan.having("name") or (art and plan.contents(art).filled > 0.5) or not plan.lacks(QUESTION):
        return
    # Words alone make prompt cards.
    public = plan.public()
    phrases = [column for column in plan.wordy() if not plan.contents(column).are_kinds]
    if not plan.having("text", "flavor") and not phrases and len(public) > 1 and plan.lacks("name"):
        # Cards of nothing but figures go by the first column that they all have, which is often their number.
        plan.give(max(plan.free(), key=lambda column: plan.contents(column).filled), "name")
    elif alone := plan.having("text", "flavor") or next(iter([*phrases, *plan.wordy(), *public, *plan.free()]), None):
        plan.give(alone, QUESTION, alone.reason)


def _longest(plan: Plan, is_unknown: bool) -> Column | None:
    """The column for the text. Under a known name, short columns are stats, and not one of them is the text."""
    if "text" in plan.setting.given:
        return None
    wordy = [column for column in plan.wordy() if not plan.is_mentioned(column) and column.header != KEY]
    wordy = [column for column in wordy if column.written is None]  # a label was given to be printed
    long = [column for column in wordy if not plan.contents(column).are_stats and not is_machine(plan, column)]
    long += [column for column in wordy if column.header == VALUE]
    if not long and is_unknown:
        long = [c for c in wordy if not plan.contents(c).are_kinds and not vocabulary().is_header(c.header)]
        long = [c for c in long if not _is_word_column(plan, c)]
        long = [c for c in long if not c.header or plan.contents(c).filled > 0.7 or not plan.having("name")]
    long = [column for column in long if not (is_choice(plan, column) and len(column.header) > 1)]
    if not long and not wordy:
        long = [c for c in plan.free() if vocabulary().is_in("notes", c.header) and not plan.contents(c).are_stats]
    best = max(long, key=lambda column: plan.contents(column).bulk, default=None)
    # Of "On play" and "On death", neither is the text: each needs its header.
    is_one_of_several = best and best.header and len(long) > 1 and plan.contents(best).filled < 0.8
    if best and any(other != best and _are_siblings(best, other) for other in long):
        is_one_of_several = True
    return None if is_one_of_several and plan.having("name") else best


def _are_siblings(one: Column, other: Column) -> bool:
    """Such as "Meaning upright" and "Meaning reversed", or "Day effect" and "Night effect"."""
    first, second = words_of(one.header), words_of(other.header)
    if len(first) == len(second) > 1:
        return first[0] == second[0] or first[-1] == second[-1]
    if len(one.header) == len(other.header) > 4 and sum(map(str.__ne__, one.header, other.header)) == 1:
        return True
    return stem(one.header) == stem(other.header) is not None


def _is_word_column(plan: Plan, column: Column) -> bool:
    """One of three or more columns of single words under no header, such as a guessing game's forbidden ones."""
    alike = [c for c in plan.columns.values() if not c.header and c.role in ("", PARAGRAPH)]
    alike = [c for c in alike if (each := plan.contents(c)).are_words and each.distinct > 0.5 and each.longest <= 20]
    return len(alike) > 2 and any(other.position == column.position for other in alike)


def _find_type(plan: Plan) -> None:
    """A kind of card needs no label, and a column with no header has none."""
    own = plan.having("type")
    if own and own.reason != "asked" and plan.having(ANSWER) and are_note_types(plan.contents(own)):
        plan.give(own, UNUSED, "private")
    for column in plan.wordy():
        contents = plan.contents(column)
        if plan.having(QUESTION):
            is_type = vocabulary().is_in("kinds", column.header) or (not column.header and contents.are_kinds)
        else:
            is_type = not (plan.table.header or column.header) and contents.are_kinds
        if is_type and plan.lacks("type") and contents.are_stats and not is_machine(plan, column):
            plan.give(column, "type")


def place_kept(plan: Plan, column: Column) -> None:
    contents = plan.contents(column)
    is_stat = (
        (contents.are_stats or contents.are_pictures) and plan.having("name", QUESTION) and STAT not in plan.barred
    )
    role = BACK_NOTE if plan.having(ANSWER) and plan.having(QUESTION) else STAT if is_stat else PARAGRAPH
    plan.give(column, role, "guess" if column.label in plan.misnamed else "asked")


def _place_others(plan: Plan) -> None:
    is_picture_card = not plan.having("name", QUESTION)
    for column in plan.free():
        if column.position in plan.kept:
            place_kept(plan, column)
        elif not column.header and (plan.table.header or plan.contents(column).are_ticks):
            plan.give(column, UNUSED, "no header")
        elif is_bookkeeping(plan, column):
            plan.give(column, UNUSED, "setting" if _may_be_played(plan, column) else "private")
        elif is_setting(plan, column):
            plan.give(column, UNUSED, "setting")
        elif is_repeat(plan, column):
            plan.give(column, UNUSED, "repeat")
        elif matched(column.header) in ("icon", "template") or is_picture_card:
            plan.give(column, UNUSED, "unsuited")
        elif plan.having(ANSWER) and plan.having(QUESTION):
            plan.give(column, PARAGRAPH if is_choice(plan, column) or is_wrong_answer(plan, column) else BACK_NOTE)
        else:
            role = STAT if _is_short(plan, column) else PARAGRAPH
            is_barred = role in plan.barred or (role == STAT and "stats" in plan.setting.given)
            plan.give(column, UNUSED if is_barred else role, "not chosen" if is_barred else "guess")


def _may_be_played(plan: Plan, column: Column) -> bool:
    """A few kinds that look like a program's in one way only: by their spelling, or by a header such as Gem colour."""
    if is_machine(plan, column):
        return plan.contents(column).are_kinds and not vocabulary().is_private(column.header)
    return plan.contents(column).are_kinds and "color" in vocabulary().hints(column.header)


def _is_short(plan: Plan, column: Column) -> bool:
    """Whether a column is figures and words to glance at, and not something to read."""
    contents = plan.contents(column)
    if not contents.are_words:
        return contents.are_stats or not contents.values
    if is_line(plan, column) or _is_word_column(plan, column) or (plan.having(QUESTION) and is_choice(plan, column)):
        return False
    if contents.are_sentences and (not column.header or contents.usual_length > _USUAL_STAT):
        return False
    is_text = "text" in vocabulary().hints(column.header) and contents.longest > _USUAL_STAT
    return not is_text and all(plan.contents(each).are_stats for each in series(plan, column) or [column])


def _find_coloring(plan: Plan) -> None:
    """A column of a few kinds colours the cards, if it is printed too: colour is never the only signal."""
    words = vocabulary()
    if plan.having("color") or plan.barred & {"color", "color_by"} or "color" in plan.setting.given:
        return
    ranked = []
    for column in plan.columns.values():
        contents = plan.contents(column)
        is_few = contents.are_words and 1 < len(contents.kinds) <= len(PALETTE)
        is_headed = words.meaning(column.header) == "color" and contents.are_words and column.reason != "asked"
        if is_headed or (is_few and contents.are_kinds and column.role in ("name", "type") and are_colors(contents)):
            ranked.append((0, column.position))
        elif not (is_few and contents.are_kinds and column.role in ("type", STAT, DETAIL)):
            continue
        elif words.is_in("kinds", column.header):
            ranked.append((1 + words.rank_in("kinds", column.header), column.position))
        elif column.role == "type":
            ranked.append((COMPOUND, column.position))
    if ranked:
        plan.color_by = min(ranked)[1]
