from datetime import date

from chats.exports.parse import fit, read_chats
from inbox.reading.content import Content, Medium

TODAY = date(2026, 12, 1)
ACCEPTED = 0.6


def fits(text):
    found = fit(Content(Medium.TEXT, text))
    return found is not None and found.confidence >= ACCEPTED


def chats_in(text, locale="en_GB"):
    return read_chats(Content(Medium.TEXT, text), locale=locale, today=TODAY)


def chat_in(text, locale="en_GB"):
    assert fits(text)
    [chat] = chats_in(text, locale)
    return chat


def said_in(text):
    return [(message.sender, message.text) for message in chat_in(text).messages]
