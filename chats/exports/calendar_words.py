"""Names of months, days and times of day in the languages that phones use, mostly from Babel."""

import re
from datetime import date, timedelta
from functools import cache

from babel import Locale

# Where two languages share a word, the earlier one's meaning holds.
LANGUAGES = """en de fr es pt it nl ru uk pl cs sk hu ro bg el tr sv da nb fi et lv lt hr sl sr
ca sq ar he fa ur hi bn mr gu pa ta te kn ml th vi id ms fil zh zh_Hant ja ko sw af"""

DAYS_AGO = {
    **dict.fromkeys(["today", "heute", "aujourd'hui", "hoy", "oggi", "hoje", "vandaag"], 0),
    **dict.fromkeys(["yesterday", "gestern", "hier", "ayer", "ieri", "ontem", "gisteren"], 1),
}


def is_day_name(name: str) -> bool:
    return _key(name) in DAYS_AGO or _key(name) in _weekdays()


def day_named(name: str, today: date) -> date | None:
    """The past day that a messenger calls "Yesterday" or "Tuesday"."""
    key = _key(name)
    if key in DAYS_AGO:
        return today - timedelta(DAYS_AGO[key])
    if key in _weekdays():
        return today - timedelta((today.weekday() - _weekdays()[key]) % 7 or 7)
    return None


def month_number(name: str) -> int | None:
    return _months().get(_key(name))


def hour_of_day(hour: int, words: str) -> int:
    """The hour from 0 to 23, given a word such as "PM", "nachm." or "下午" that stood beside it."""
    period = _period(words) if hour <= 12 else ""
    if not period:
        return hour
    if period.startswith("night"):
        return hour + 12 if 6 <= hour < 12 else hour % 12
    return hour % 12 + (0 if period.startswith(("am", "morning", "midnight")) else 12)


@cache
def _period(words: str) -> str:
    key = _key(words)
    return key if key in ("", "am", "pm") else _periods().get(key, "")


@cache
def _periods() -> dict[str, str]:
    return {
        _key(name): period
        for language in reversed(LANGUAGES.split())
        for width in ("wide", "abbreviated")
        for period, name in Locale.parse(language).day_periods["format"][width].items()
    }


@cache
def _months() -> dict[str, int]:
    return {"sep": 9} | {
        _key(name): number
        for language in reversed(LANGUAGES.split())
        for width in ("wide", "abbreviated")
        for number, name in Locale.parse(language).months["format"][width].items()
    }


@cache
def _weekdays() -> dict[str, int]:
    return {
        _key(name): number
        for language in reversed(LANGUAGES.split())
        for width in ("wide", "abbreviated")
        for number, name in Locale.parse(language).days["format"][width].items()
    }


def _key(words: str) -> str:
    return re.sub(r"[\s.,،]", "", words).replace("’", "'").casefold()
