"""The words that a language gives the rules, and the short notation that they are written in."""

import re
from dataclasses import dataclass
from functools import cached_property

# People often type without accents, so an accented letter also matches the bare one.
# A capital one does not, for where the accent is the point: "compró" is past and "compro" is not.
_BARE = str.maketrans(
    {
        letter: f"[{letter}{bare}]"
        for letter, bare in zip("áàâçéèêíîñóôúùû", "aaaceeeiinoouuu", strict=True)
    }
    | {"ä": "(?:ä|ae?)", "ö": "(?:ö|oe?)", "ü": "(?:ü|ue?)", "ß": "(?:ß|ss)", "œ": "(?:œ|oe)"}
)


class Phrases:
    """Regular expressions for whole words in any case, separated by commas or line ends.

    They are compiled on first use, so a household pays only for the languages that it speaks.
    """

    def __init__(self, listing: str) -> None:
        self.entries = [entry.strip() for entry in re.split(r", |\n", listing) if entry.strip()]
        self.source = f"(?:{'|'.join(self.entries).translate(_BARE) or '(?!)'})"

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return whole_words(self.source)

    def search(self, text: str) -> re.Match[str] | None:
        return self.pattern.search(text)

    def opens(self, text: str) -> re.Match[str] | None:
        return self.pattern.match(text)

    def closes(self, text: str) -> bool:
        return self.is_all_of(text.rstrip().rpartition(" ")[2])

    def is_all_of(self, text: str) -> bool:
        return bool(self.pattern.fullmatch(text))


class Frames(Phrases):
    """Phrases in which THINGS stands for a list of things."""

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        sources = (entry.translate(_BARE) for entry in self.entries)
        return [whole_words(source.replace("THINGS", r"(.{2,300})")) for source in sources]

    def things(self, text: str) -> list[str]:
        """What stands for THINGS in each phrase that fits."""
        return [found[1] for pattern in self._patterns if (found := pattern.search(text))]


def beside(word: str, *, preceding: str, following: str) -> Phrases:
    """An ambiguous word such as "sat", only where one of these neighbours shows what it means.

    Accented letters in `preceding` are capitals, since a look-behind needs a fixed width.
    """
    behind = "|".join(rf"(?<=\b{neighbour} )" for neighbour in preceding.split())
    return Phrases(rf"(?:{behind}){word}, {word}\.?(?={following})")


def whole_words(source: str) -> re.Pattern[str]:
    # An edge fails only inside a word, so a phrase may end in an apostrophe or a full stop.
    edge = r"(?:(?<!\w)|(?!\w))"
    return re.compile(f"{edge}(?:{source})(?:(?<!\\w)|(?![\\w]|'t\\b))", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class TimeWords:
    days_ahead: dict[int, Phrases]  # 1 is "tomorrow"
    feasts: dict[tuple[int, int], Phrases]  # by month and day
    before_feast: Phrases  # single words that make a feast the day meant, beside another day
    not_a_day: Phrases  # "guten Morgen"
    unplaced: Phrases  # "next month": not today, and no day that the rules can name
    weekend: Phrases
    before_day: Phrases  # "on", "this"
    next: Phrases
    next_means_next_week: bool  # whether "next Friday" on a Monday skips the coming one
    next_week: Phrases
    day_of_month: Phrases  # its number is the day
    in_days: Phrases  # its number counts days, or weeks where it has a word of `weeks`
    weeks: Phrases
    numbers: str  # one to twelve
    at: Phrases  # makes a bare number a time
    o_clock: Phrases
    writes_24_hours: bool  # whether a time with an `o_clock` word is on the 24-hour clock
    minutes_before: dict[int, Phrases]  # "quarter past", before the hour
    minutes_after: dict[int, Phrases]  # "y media", after the hour
    noon: Phrases
    morning: Phrases
    later: Phrases  # afternoon and evening
    until: Phrases
    units: Phrases  # a number before these is no time
    prices: Phrases  # beside these, "7.50" is no time


@dataclass(frozen=True, eq=False)
class PlanWords:
    events: Phrases  # what a plan is about
    appointments: Phrases  # events that may later be called by the first of these words
    evening_events: Phrases
    morning_events: Phrases
    arranging: Phrases  # "see you", "is coming"
    suggesting: Phrases  # "can I", "shall we": a plan unless the answer is no
    refusing: Phrases
    agreeing: Phrases
    greetings: Phrases  # name a feast, and plan nothing
    farewells: Phrases  # a plan only with a time or a subject
    joining: Phrases  # may stand between two plans
    booked: Phrases  # past in form, but about what is to come
    past: Phrases
    no_plan: Phrases  # refusals, wishes, weather and habits
    remarks: Phrases  # comment on an occasion, most likely one that is over
    cancelled: Phrases
    without: Phrases  # calls off only an event with its day: "no football on Saturday"
    qualifying: Phrases  # "if", "for me": `without` is not for certain, or not for all
    moved: Phrases
    back_on: Phrases
    superseded: Phrases  # the old day or time in "moved from Monday to Friday"
    still_on: Phrases  # "not cancelled", "if it's cancelled"
    asides: Phrases  # agree or apologise, and name no subject
    dangling: Phrases  # left over at either end once the day and time are cut out


@dataclass(frozen=True, eq=False)
class QuestionWords:
    asking: Phrases  # opens a question even with no question mark; with ^, not after a name
    embedding: Phrases  # "guess", "depends": what follows is not asked
    open_ended: Phrases  # asks for more than yes or no
    rhetorical: Phrases
    answering: Phrases
    dropping: Phrases  # "found it", from whoever asked
    small_talk: Phrases  # a reply that answers nothing


@dataclass(frozen=True, eq=False)
class ShoppingWords:
    wanted: Frames  # about shopping, whatever the things are
    perhaps_wanted: Frames  # only where the things are `goods`
    added: Frames  # "and sugar", straight after a request
    remarking: Phrases  # shows that an `added` phrase is other talk
    shops: Phrases  # show that `perhaps_wanted` is about shopping
    errand: Phrases  # "on my way": keeps the talk on a request
    settled: Phrases  # bought, or no longer needed
    all_settled: Phrases  # a whole clause that names no thing: "got them"
    called_off: Phrases  # the same, but only from whoever asked: "never mind"
    promised: Phrases  # not settled yet
    no_request: Phrases
    goods: Phrases
    pairs: Phrases  # one thing with "and" in its name
    not_goods: Phrases
    amounts: Phrases  # "some", "a pint of"
    definite: Phrases  # "the", "my"
    joining: Phrases
    excepting: Phrases  # "apart from"
    ending: Phrases  # where a list of things stops


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    spellings: dict[str, Phrases]  # how people type each word, so that the rules need only one form
    common: Phrases  # tell this language from the others, and say nothing about a topic
    fillers: Phrases  # may stand before the real start of a sentence
    conjunctions: Phrases  # begin a clause that stands by itself
    time: TimeWords
    plans: PlanWords
    questions: QuestionWords
    shopping: ShoppingWords

    def respell(self, text: str) -> str:
        for word, typed in self.spellings.items():
            text = typed.pattern.sub(word, text)
        return text
