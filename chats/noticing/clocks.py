"""Finds the times of day that a text names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import time
from functools import cache
from itertools import islice

from chats.noticing.days import Day, number_of, number_words
from chats.noticing.languages.language import Language, Phrases, whole_words

MOST_CLOCKS = 6
# With nothing else to go by, "at 7" is in the evening and "at 8" in the morning.
LAST_EVENING_HOUR = 7
# Even "um 3 Uhr" is in the afternoon.
LAST_AFTERNOON_HOUR = 5
# Dinner at 10 is at night, and coffee at 11 is not.
LAST_NIGHT_HOUR = 10


@dataclass(frozen=True)
class Clock:
    """`is_guess` means that the text leaves open whether this is before or after noon."""

    start: int
    end: int
    time: time
    is_guess: bool = False


def find_clocks(text: str, language: Language, days: list[Day]) -> list[Clock]:
    """In the order written. Of a span such as "2-4pm", the start counts."""
    clocks = list(islice(_numbered(text, language, days), MOST_CLOCKS))
    if not clocks and (noon := language.time.noon.search(text)):
        return [Clock(*noon.span(), time(12))]
    return clocks


@cache
def _pattern(language: Language) -> re.Pattern[str]:
    words = language.time
    hour = "|".join([r"\d\d?", *(word.source for word in number_words(language))])
    before = "|".join(phrases.source for phrases in words.minutes_before.values()) or "(?!)"
    after = "|".join(phrases.source for phrases in words.minutes_after.values()) or "(?!)"
    # In German, "um 3 am Bahnhof" has no a.m. in it.
    half = "p" if words.writes_24_hours else "[ap]"
    return whole_words(
        rf"(?:(?P<at>{words.at.source}) ?)?(?:(?P<before>{before}) )?"
        rf"(?<![\d£$€#/:])(?<!\d[.,-])(?P<hour>{hour})"
        r"(?:(?P<separator>[:.]| ?h ?| uhr |(?=\d\d ?[ap]m))(?P<minute>[0-5]\d))?"
        rf"(?P<until> ?{words.until.source} ?(?P<last>\d\d?)(?:[:.h]\d\d)?)?"
        rf"(?: ?(?P<o_clock>{words.o_clock.source}))?(?: (?P<after>{after}))?"
        rf"(?: ?(?P<half>{half})\.?m\.?(?! \d+\.))?(?![.,/:]\d| ?[%€£$°])"
    )


def _numbered(text: str, language: Language, days: list[Day]) -> Iterator[Clock]:
    undated = list(text)
    for day in days:
        undated[day.start : day.end] = "\0" * (day.end - day.start)
    for found in _pattern(language).finditer("".join(undated)):
        hour = number_of(found["hour"], language)
        if hour is None or hour > 23 or not _is_time(found, language):
            continue
        words = language.time
        minutes = (
            int(found["minute"] or 0)
            + _minutes(found["before"], words.minutes_before)
            + _minutes(found["after"], words.minutes_after)
        )
        hour, is_guess = _hour_of_day(hour, found, text, language)
        yield Clock(*found.span(), time(*divmod((hour * 60 + minutes) % (24 * 60), 60)), is_guess)


def _is_time(found: re.Match[str], language: Language) -> bool:
    """A number is a time by its form, by a word such as "at", or by ending a clause after a day."""
    following = found.string[found.end() :].lstrip()
    if language.time.units.opens(following):
        return bool(found["half"])
    if found["half"] or found["o_clock"] or found["before"] or found["after"]:
        return True
    if found["minute"] and found["separator"] != ".":
        return True
    if found["separator"] == "." and language.time.prices.search(found.string):
        return bool(found["at"])
    if found["at"]:
        return found["hour"].isdecimal() or not _runs_on(following, language)
    follows_day = found.string[: found.start()].rstrip(" ,").endswith("\0")
    if found["minute"]:
        return follows_day or int(found["minute"]) % 5 == 0
    return follows_day and found["hour"].isdecimal() and not _runs_on(following, language)


def _runs_on(following: str, language: Language) -> bool:
    """Whether a noun seems to follow, as in "at one friend's"."""
    return following[:1].isalpha() and not language.common.opens(following)


def _minutes(written: str | None, meanings: dict[int, Phrases]) -> int:
    return next((n for n, phrases in meanings.items() if phrases.is_all_of(written or "")), 0)


def _hour_of_day(
    hour: int, found: re.Match[str], text: str, language: Language
) -> tuple[int, bool]:
    """The hour from 0 to 23, and whether it is a guess."""
    words = language.time
    half = (found["half"] or "").lower()
    if hour > 12 or (found["hour"].startswith("0") and half != "p"):
        return hour, False
    if half == "p":
        starts_before_noon = found["last"] and hour % 12 > int(found["last"]) % 12
        return hour % 12 + (0 if starts_before_noon else 12), False
    if half == "a":
        return hour % 12, False
    if hour == 12:
        return hour, False
    is_later = bool(words.later.search(text))
    if is_later or words.morning.search(text):
        return hour + 12 * is_later, False
    is_24_hours = words.writes_24_hours and bool(found["o_clock"] or found["minute"])
    return hour + 12 * _is_likely_after_noon(hour, text, language, is_24_hours), True


def _is_likely_after_noon(hour: int, text: str, language: Language, is_24_hours: bool) -> bool:
    if language.plans.evening_events.search(text):
        return hour <= LAST_NIGHT_HOUR
    if is_24_hours or language.plans.morning_events.search(text):
        return hour <= LAST_AFTERNOON_HOUR
    return hour <= LAST_EVENING_HOUR
