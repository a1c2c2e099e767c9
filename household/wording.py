"""Small turns of phrase that every page shares."""

from collections.abc import Sequence
from datetime import date

from django.utils.dateformat import format as format_date


def count(number: int, thing: str, things: str = "") -> str:
    return f"{number:,} {thing if number == 1 else things or thing + 's'}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def day_name(day: date, today: date) -> str:
    """A day as one would say it: "tomorrow", "Friday", "3 March" or "3 March 2024"."""
    ahead = (day - today).days
    if abs(ahead) <= 1:
        return ("yesterday", "today", "tomorrow")[ahead + 1]
    if 0 < ahead < 7:
        return format_date(day, "l")
    is_year_plain = day.year == today.year or abs(ahead) < 90
    return format_date(day, "j F" if is_year_plain else "j F Y")


def days_ago(day: date, today: date) -> str:
    days = (today - day).days
    return f"{days} days ago" if days > 1 else day_name(day, today)
