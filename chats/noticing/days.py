"""Finds the days that a text names, counted from the day on which it was written."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

from babel import Locale

from chats.exports.dates import read_date, usual_order
from chats.noticing.languages.language import Language, Phrases, whole_words

SATURDAY = 5
# A date without a year that passed longer ago than this is next year's.
RECENT_PAST = timedelta(days=60)

_ORDINAL = r"(?:st|nd|rd|th|er|\.)?"
_NUMERIC = re.compile(
    r"(?<![\w.,/:-])(?:\d{4}-\d\d-\d\d|\d\d?/\d\d?(?:/\d\d(?:\d\d)?)?|\d\d?\.\d\d?\.(?:\d\d(?:\d\d)?)?)(?![\w/])"
)
_FRACTION = re.compile(r"1/[234]|2/3|3/4|24/7|\d\d?/10|5/5")


@dataclass(frozen=True)
class Day:
    """`is_weekday` is for a bare "Saturday", which may as well be the last one as the next.

    So may a feast.
    """

    start: int
    end: int
    date: date
    is_weekday: bool = False
    is_feast: bool = False


def find_days(text: str, language: Language, *, sent: date, locale: str) -> list[Day]:
    """In the order written. Of "Saturday 14 March", the date counts and the weekday joins it."""
    text = language.time.not_a_day.pattern.sub(lambda found: " " * len(found[0]), text)
    days: list[Day] = []
    for day in (
        *_feasts(text, language, sent),
        *_named_dates(text, language, sent),
        *_numeric_dates(text, language, sent, locale),
        *_days_of_month(text, language, sent),
        *_days_ahead(text, language, sent),
        *_weekdays(text, language, sent),
    ):
        beside = next((known for known in days if _touch(known, day)), None)
        if beside is None:
            days.append(day)
        else:
            span = min(day.start, beside.start), max(day.end, beside.end)
            days[days.index(beside)] = Day(*span, beside.date, is_feast=beside.is_feast)
    if len(days) > 1:
        # In "Christmas Eve rehearsal on Monday", the feast only says what it is for.
        before = language.time.before_feast
        days = [d for d in days if not d.is_feast or before.closes(text[: d.start])] or days
    return sorted(days, key=lambda day: day.start)


@cache
def day_words(language: Language) -> re.Pattern[str]:
    """The words for days and months, which help to tell a language and name no topic."""
    relative = (phrases.source for phrases in language.time.days_ahead.values())
    weekdays = (rf"{name}\w*" for name in _weekday_names(language))
    months = Phrases(", ".join(Locale.parse(language.code).months["format"]["wide"].values()))
    return whole_words("|".join([*relative, *weekdays, months.source]))


def number_of(word: str, language: Language) -> int | None:
    if word.isdecimal():
        return int(word)
    return next(
        (n for n, name in enumerate(number_words(language), 1) if name.is_all_of(word)), None
    )


@cache
def number_words(language: Language) -> list[Phrases]:
    return [Phrases(word) for word in language.time.numbers.split()]


def _touch(known: Day, day: Day) -> bool:
    slack = len(", ") if day.is_weekday and not known.is_weekday else -1
    return day.start <= known.end + slack and known.start <= day.end + slack


@cache
def _weekday_names(language: Language) -> list[str]:
    names = Locale.parse(language.code).days["format"]["wide"]
    return [Phrases(names[number]).source for number in range(7)]


@cache
def _weekday_pattern(language: Language) -> re.Pattern[str]:
    words = language.time
    # German writes "Samstagabend" as one word.
    names = (
        rf"(?P<d{number}>{name}(?:{words.later.source}|{words.morning.source})?)"
        for number, name in enumerate(_weekday_names(language))
    )
    next_ = words.next.source
    return whole_words(rf"(?P<next>{next_} )?(?:{'|'.join(names)})(?P<next_after> {next_})?")


def _weekdays(text: str, language: Language, sent: date) -> Iterator[Day]:
    words = language.time
    monday = sent - timedelta(sent.weekday())
    for found in _weekday_pattern(language).finditer(text):
        weekday = next(number for number in range(7) if found[f"d{number}"])
        ahead = (weekday - sent.weekday()) % 7
        is_next = bool(found["next"] or found["next_after"])
        skips = is_next and (words.next_means_next_week or ahead <= 1)
        if skips or words.next_week.search(text):
            yield Day(*found.span(), monday + timedelta(7 + weekday))
        else:
            # "Saturday", said on a Saturday, is a week away.
            yield Day(*found.span(), sent + timedelta(ahead or 7), is_weekday=not is_next)
    if not _weekday_pattern(language).search(text) and (weekend := words.weekend.search(text)):
        saturday = monday + timedelta(SATURDAY + 7 * bool(words.next.search(weekend[0])))
        yield Day(*weekend.span(), max(saturday, sent), is_weekday=True)


def _days_ahead(text: str, language: Language, sent: date) -> Iterator[Day]:
    words = language.time
    for ahead, phrases in words.days_ahead.items():
        for found in phrases.pattern.finditer(text):
            yield Day(*found.span(), sent + timedelta(ahead))
    for found in words.in_days.pattern.finditer(text):
        count = next(filter(None, (number_of(word, language) for word in found[0].split())), 0)
        if 0 < count < 100:
            yield Day(
                *found.span(), sent + timedelta(count * (7 if words.weeks.search(found[0]) else 1))
            )


@cache
def _any_feast(language: Language) -> re.Pattern[str]:
    return whole_words("|".join(phrases.source for phrases in language.time.feasts.values()))


def _feasts(text: str, language: Language, sent: date) -> Iterator[Day]:
    feasts = language.time.feasts.items()
    for found in _any_feast(language).finditer(text):
        month, day = next(key for key, name in feasts if name.pattern.match(text, found.start()))
        candidates = _existing([(year, month, day) for year in _years_around(sent)])
        if when := _first_from(candidates, sent - RECENT_PAST):
            yield Day(*found.span(), when, is_feast=True)


@cache
def _date_pattern(language: Language) -> re.Pattern[str]:
    names = Locale.parse(language.code).months["format"]
    months = "|".join(
        f"(?P<m{n}>{Phrases(names['wide'][n]).source}|{Phrases(names['abbreviated'][n].rstrip('.')).source}t?\\.?)"
        for n in range(1, 13)
    )
    before = rf"(?:(?<![:.])(?P<before>\d\d?){_ORDINAL} ?(?:of |de )?)?"
    after = rf"(?(before)| (?:the )?(?P<after>\d\d?){_ORDINAL}(?![:.]\d| ?[ap]m))"
    return whole_words(rf"{before}(?:{months}){after}(?:,? (?:de )?(?P<year>20\d\d))?")


def _named_dates(text: str, language: Language, sent: date) -> Iterator[Day]:
    for found in _date_pattern(language).finditer(text):
        month = next(number for number in range(1, 13) if found[f"m{number}"])
        day = int(found["before"] or found["after"])
        years = [int(found["year"])] if found["year"] else _years_around(sent)
        candidates = _existing([(year, month, day) for year in years])
        if when := _first_from(candidates, date.min if found["year"] else sent - RECENT_PAST):
            yield Day(*found.span(), when)


def _numeric_dates(text: str, language: Language, sent: date, locale: str) -> Iterator[Day]:
    # Only in English does the order depend on the country.
    usual = usual_order(locale) if language.code == "en" else "dmy"
    orders = ["dmy", "mdy"] if usual == "dmy" else ["mdy", "dmy"]
    # A date without a year is read as the latest one up to this day.
    horizon = sent - RECENT_PAST + timedelta(days=364)
    for found in _NUMERIC.finditer(text):
        introduced = language.time.before_day.search(
            text[max(0, found.start() - 5) : found.start()]
        )
        if _FRACTION.fullmatch(found[0]) and not introduced:
            continue
        # "9.30." is a time that ends a sentence, unless it can be a day and then its month.
        if found[0].endswith(".") and language.code == "en":
            continue
        tried = orders[:1] if found[0].endswith(".") else orders
        readings = (read_date(found[0], order, horizon) for order in tried)
        if when := next(filter(None, readings), None):
            yield Day(*found.span(), when)


def _days_of_month(text: str, language: Language, sent: date) -> Iterator[Day]:
    for found in language.time.day_of_month.pattern.finditer(text):
        if language.time.units.opens(text[found.end() :].lstrip()):
            continue
        day = int(re.sub(r"\D", "", found[0]))
        months = (divmod(sent.year * 12 + sent.month - 1 + ahead, 12) for ahead in range(3))
        if when := _first_from(_existing([(year, month + 1, day) for year, month in months]), sent):
            yield Day(*found.span(), when)


def _years_around(sent: date) -> list[int]:
    return [sent.year - 1, sent.year, sent.year + 1]


def _existing(candidates: list[tuple[int, int, int]]) -> Iterator[date]:
    for candidate in candidates:
        with suppress(ValueError):
            yield date(*candidate)


def _first_from(candidates: Iterator[date], earliest: date) -> date | None:
    return next((candidate for candidate in candidates if candidate >= earliest), None)
