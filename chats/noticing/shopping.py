"""Finds what somebody asked to have bought, and drops what has been settled since."""

import operator
import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from chats.noticing.languages.language import Frames, Language
from chats.noticing.notices import Notice, NoticeKind
from chats.noticing.speech import Said, Topic, extract, sentences, topic_of, without_opening

MOST_WORDS_OF_A_THING = 4

_NAME = re.compile(r"[\w'%][\w'% -]*")
_SEPARATOR = re.compile(r",(?!\d)|[&+/]")
_LIST_LINE = re.compile(r"\n+[-*• ]*(?=[^\n]{1,30}$)", re.MULTILINE)


def find_requests(chat: Sequence[Said]) -> tuple[list[Notice], set[int]]:
    """The requests still open, and the indexes of all the messages that made one."""
    requests: dict[int, Notice] = {}
    waiting: dict[Topic, list[tuple[int, str]]] = defaultdict(list)
    for said in chat:
        for topic in _settled_topics(said, waiting):
            for index, thing in waiting.pop(topic):
                request = requests[index]
                things = tuple(kept for kept in request.things if kept != thing)
                cites = tuple(dict.fromkeys((*request.cites, said.index)))
                requests[index] = replace(request, things=things, cites=cites)
        if things := wanted_in(said.text, said.language):
            requests[said.index] = Notice(
                NoticeKind.REQUEST, extract(said.written), (said.index,), things=things
            )
            for thing in things:
                waiting[topic_of(thing, said.language)].append((said.index, thing))
    return [request for request in requests.values() if request.things], set(requests)


def _settled_topics(said: Said, waiting: Container[Topic]) -> set[Topic]:
    """Which of the things waited for are named in "got the milk" or "never mind the milk"."""
    words = said.language.shopping
    settled: set[Topic] = set()
    for clause in _clauses(said.text, said.language):
        if "?" in clause or words.promised.search(clause) or not words.settled.search(clause):
            continue
        named: set[Topic] = set()
        for part in clause.split(","):
            # After a comma, only a list carries on: "got the milk, eggs and tea".
            if named or words.settled.search(part):
                named = {topic for topic in _topics_in(part, said.language) if topic in waiting}
                settled |= named
    return settled


def _topics_in(text: str, language: Language) -> Iterator[Topic]:
    words = [topic_of(word, language) for word in text.split()]
    for start in range(len(words)):
        run = words[start : start + MOST_WORDS_OF_A_THING]
        yield from filter(None, accumulate(run, operator.or_))


def _clauses(text: str, language: Language) -> list[str]:
    return [
        clause
        for sentence in sentences(text)
        for clause in language.conjunctions.pattern.split(sentence)
    ]


def wanted_in(text: str, language: Language) -> tuple[str, ...]:
    """A shop or one known product vouches for the unknown things in the same text."""
    words = language.shopping
    # A list with a thing on each line reads like one with commas.
    text = re.sub(r":,? ", ": ", _LIST_LINE.sub(", ", text))
    # So does one with an afterthought: "Out of tea. And milk".
    text = re.sub(rf"(?i)[.!?]+(?= {words.joining.source} [\w ]{{1,20}}\W*$)", "", text)
    clauses = [without_opening(clause, language.fillers) for clause in _clauses(text, language)]
    clauses = [clause for clause in clauses if not words.no_request.search(clause)]
    surely = _framed(clauses, language, words.wanted)
    things = _framed(clauses, language, words.wanted, words.perhaps_wanted)
    if surely or words.shops.search(text) or any(map(words.goods.search, things)):
        return tuple({thing.casefold(): thing for thing in things}.values())
    return ()


def _framed(clauses: list[str], language: Language, *kinds: Frames) -> list[str]:
    listings = (found for clause in clauses for frames in kinds for found in frames.things(clause))
    return [thing for listing in listings for thing in _names(listing, language)]


def _names(listing: str, language: Language) -> Iterator[str]:
    """The bare names in a list, up to where it turns into other talk."""
    words = language.shopping
    parts = _SEPARATOR.split(words.joining.pattern.sub(",", listing))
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
        if not _is_thing(name, language, needs_to_be_known=bare != part):
            return
        yield name
        if ending:
            return


def _is_thing(name: str, language: Language, *, needs_to_be_known: bool) -> bool:
    """One can be out of "the milk" or of "sumac", but "the woods" and "time" are not bought."""
    words = language.shopping
    if not 1 <= len(name.split()) <= MOST_WORDS_OF_A_THING or words.perhaps_wanted.things(name):
        return False
    if words.goods.is_all_of(name):
        return True
    other_talk = language.common, language.fillers, language.plans.asides
    if words.not_goods.search(name) or any(phrases.opens(name) for phrases in other_talk):
        return False
    return not needs_to_be_known or bool(words.goods.search(name))
