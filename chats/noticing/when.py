"""The day and time that a text names."""

from datetime import date, time

from chats.noticing.clocks import find_clocks
from chats.noticing.days import find_days
from chats.noticing.speech import language_for, language_of, tidy


def find_when(text: str, *, sent: date, locale: str) -> tuple[date | None, time | None]:
    """The first day and the first time named. "Saturday" and "tomorrow" count from `sent`."""
    text = tidy(text)
    language = language_of(text, language_for(locale))
    text = language.respell(text)
    days = find_days(text, language, sent=sent, locale=locale)
    clocks = find_clocks(text, language, days)
    return days[0].date if days else None, clocks[0].time if clocks else None
