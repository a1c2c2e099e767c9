"""Finds the things that one message, taken alone, asks to have bought."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from chats.noticing.languages.language import Frames, Language
from chats.noticing.speech import clauses_of, without_opening

MOST_WORDS_OF_A_THING = 4
MOST_WORDS_OF_A_LINE = 6

_NAME = re.compile(r"[\w'%][\w'%& -]*")
_COMMA = re.compile(r",(?!\d)")
_SEPARATOR = re.compile(r",(?!\d)|[&+/]")
_LIST_LINE = re.compile(r"\n+[-*• ]*([^\n]{1,30})$", re.MULTILINE)
_PAIR = "\0"
_BULLET = re.compile(r"[-–*•·▪☐] ?|\d\d?[.)] ")


def wanted_in(text: str, language: Language) -> tuple[str, ...]:
    return _listed(text, language) or _in_prose(text, language)


def added_in(text: str, language: Language) -> tuple[str, ...]:
    """What "and sugar" or a bare "lemons" adds to a request that was just made."""
    words = language.shopping
    if words.remarking.search(text) or words.no_request.search(text):
        return ()
    listings = words.added.things(text)
    things = _distinct(_names(listings[0] if listings else text, language))
    if not listings:
        return things if "?" not in text and all(map(words.goods.is_all_of, things)) else ()
    # "And tahini" is a thing, but "and hurry up", "and Tom?" and "Tom too" are not.
    is_plain = "?" not in text and not text.startswith(listings[0])
    return tuple(t for t in things if words.goods.search(t) or (is_plain and " " not in t))


def _listed(text: str, language: Language) -> tuple[str, ...]:
    """Each line under a heading or after a bullet is one thing, even with an "and" in it."""
    if "\n" not in text:
        return ()
    before, items, after = _list_lines(text, language)
    parts = (part for item in items for part in _COMMA.split(item))
    things = _distinct(filter(None, (_line_name(part, language) for part in parts)))
    known = [thing for thing in things if language.shopping.goods.search(thing)]
    if before and things:
        heading, sample = before[-1].rstrip(":?.! "), [*known, *things][0]
        as_sentences = (f"{heading}{colon} {sample}" for colon in (":", ""))
        asks = any(_in_prose(each, language) for each in as_sentences)
    else:
        asks = 2 * len(known) > len(items)
    if not asks:
        return ()
    others = (_in_prose(line, language) for line in (*before, *after))
    return _distinct(chain(*others, things))


def _list_lines(text: str, language: Language) -> tuple[list[str], list[str], list[str]]:
    """The lines before a list, those in it without their bullets, and those after it."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if bulleted := [number for number, line in enumerate(lines) if _BULLET.match(line)]:
        first, last = bulleted[0], bulleted[-1]
        items = [_BULLET.sub("", lines[number], count=1) for number in bulleted]
        return lines[:first], items, lines[last + 1 :]
    first = next((number for number, line in enumerate(lines, 1) if line.endswith(":")), 0)
    # With no bullets and no colon, it takes mostly known things to tell a list from talk.
    known = sum(bool(language.shopping.goods.search(line)) for line in lines[1:])
    if not first and 2 * known >= len(lines):
        first = 1
    return lines[:first], lines[first:] if first else [], []


def _line_name(line: str, language: Language) -> str:
    words = language.shopping
    found = _NAME.match(without_opening(line, words.amounts, words.definite))
    name = found[0].strip() if found else ""
    ending = words.ending.search(name)
    name = name[: ending.start() if ending else None].strip(" -'&")
    return name if _is_thing(name, language, most_words=MOST_WORDS_OF_A_LINE) else ""


def _distinct(things: Iterable[str]) -> tuple[str, ...]:
    return tuple({thing.casefold(): thing for thing in things}.values())


def _in_prose(text: str, language: Language) -> tuple[str, ...]:
    """A shop or one known product vouches for the unknown things in the same text."""
    words = language.shopping
    # A list with a thing on each line reads like one with commas.
    text = _LIST_LINE.sub(lambda line: _run_on(line[1], language), text)
    text = re.sub(r":,? ", ": ", text)
    # So does one with an afterthought: "Out of tea. And milk".
    text = re.sub(rf"(?i)[.!?]+(?= {words.joining.source} [\w ]{{1,20}}\W*$)", "", text)
    clauses = [without_opening(clause, language.fillers) for clause in clauses_of(text, language)]
    clauses = [clause for clause in clauses if not words.no_request.search(clause)]
    surely = _framed(clauses, language, words.wanted)
    things = _framed(clauses, language, words.wanted, words.perhaps_wanted)
    if surely or words.shops.search(text) or any(map(words.goods.search, things)):
        return _distinct(things)
    return ()


def _run_on(line: str, language: Language) -> str:
    is_talk = " " in line.strip() and not language.shopping.goods.search(line)
    return f"\n{line}" if is_talk else f", {line}"


def _framed(clauses: list[str], language: Language, *kinds: Frames) -> list[str]:
    listings = (found for clause in clauses for frames in kinds for found in frames.things(clause))
    return [thing for listing in listings for thing in _names(listing, language)]


def _names(listing: str, language: Language) -> Iterator[str]:
    """The bare names in a list, up to where it turns into other talk."""
    words = language.shopping
    parts = _parts(listing, language)
    # After a lone comma comes a remark more often than a thing: "out of milk, typical".
    if len(parts) == 2 and parts == listing.split(",") and not words.goods.search(parts[1]):
        parts.pop()
    for part in parts:
        part = without_opening(part, words.amounts)
        bare = without_opening(part, words.amounts, words.definite)
        if not bare:
            continue
        found = _NAME.match(bare)
        ending = words.ending.search(bare)
        name = found[0][: ending.start() if ending else None].strip(" -'") if found else ""
        # One can be out of "the milk" or of "sumac", but not of "the woods".
        if not _is_thing(name, language) or (bare != part and not words.goods.search(name)):
            return
        yield name
        if ending:
            return


def _parts(listing: str, language: Language) -> list[str]:
    """The list cut at each comma and "and", but not inside "mac and cheese"."""
    words = language.shopping
    pairs = iter(words.pairs.pattern.findall(listing))
    masked = words.pairs.pattern.sub(_PAIR, listing.replace(_PAIR, ""))
    parts = _SEPARATOR.split(words.joining.pattern.sub(",", masked))
    return [re.sub(_PAIR, lambda _: next(pairs, ""), part) for part in parts]


def _is_thing(name: str, language: Language, most_words: int = MOST_WORDS_OF_A_THING) -> bool:
    words = language.shopping
    if not 1 <= len(name.split()) <= most_words or words.perhaps_wanted.things(name):
        return False
    if words.goods.is_all_of(name):
        return True
    other_talk = language.common, language.fillers, language.plans.asides
    return not (words.not_goods.search(name) or any(each.opens(name) for each in other_talk))
