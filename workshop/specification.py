"""A wish in plain words, with the examples that are its tests. Plain code runs them."""

import re
from datetime import date, datetime, time
from decimal import Decimal
from typing import Annotated, Literal

from django.utils import timezone
from pydantic import AfterValidator, BaseModel, Field

from pantry.naming import Namer
from receipts.models import Category
from tidy.errors import ScriptError
from tidy.helpers import Files
from tidy.planning import dry_run
from tidy.survey import File, Survey
from workshop.records import Records, Row, cents

Short = Annotated[str, Field(max_length=100)]
Amount = Annotated[str, Field(pattern=r"^-?[0-9]{1,6}[.][0-9]{2}$")]
Day = Annotated[
    str,
    Field(pattern=r"^20[0-9]{2}-[01][0-9]-[0-3][0-9]$"),
    AfterValidator(lambda text: date.fromisoformat(text).isoformat()),
]


class GivenFile(BaseModel):
    name: Short
    text: str = Field(max_length=300)
    modified: Day
    # Where it should end up. Empty if it should stay.
    goes_to: Short


class GivenItem(BaseModel):
    text: Short
    amount: Amount


class GivenExpense(BaseModel):
    date: Day
    shop: Short
    currency: str = Field(max_length=3)
    category: Category = Category.OTHER
    items: list[GivenItem] = Field(max_length=4)


class GivenFood(BaseModel):
    food: Short
    use_by: Day


class Example(BaseModel):
    title: Short
    today: Day
    files: list[GivenFile] = Field(default=[], max_length=5)
    expenses: list[GivenExpense] = Field(default=[], max_length=5)
    pantry: list[GivenFood] = Field(default=[], max_length=5)
    shopping_list: list[Short] = Field(default=[], max_length=5)
    note_contains: list[Short] = Field(default=[], max_length=3)

    def in_words(self) -> list[str]:
        lines = [
            f"{file.name} (changed {file.modified}, reads “{file.text}”) "
            + (f"goes to {file.goes_to}" if file.goes_to else "stays")
            for file in self.files
        ]
        for spent in self.expenses:
            items = ", ".join(f"{item.text} {item.amount}" for item in spent.items)
            shop = f"{spent.shop} ({spent.category})"
            lines.append(f"Spent on {spent.date} at {shop}, in {spent.currency}: {items}")
        lines += [f"In the pantry: {food.food}, until {food.use_by}" for food in self.pantry]
        lines += [f"On the list: {thing}" for thing in self.shopping_list]
        said = " and ".join(f"“{part}”" for part in self.note_contains)
        return [*lines, f"On {self.today}, " + (f"the note has {said}" if said else "no note")]


class Specification(BaseModel):
    name: str = Field(max_length=40)
    summary: str = Field(max_length=500)
    runs: Literal[
        "on new files",
        "daily",
        "Monday",
        "Tuesday",
        "Wednesday",
        "Thursday",
        "Friday",
        "Saturday",
        "Sunday",
    ]
    examples: list[Example] = Field(max_length=5)

    @property
    def moves_files(self) -> bool:
        return any(example.files for example in self.examples)

    @property
    def in_words(self) -> str:
        return f"{self.summary} (Runs: {self.runs}.)"

    def flaw(self) -> str:
        """Why passing these examples would prove nothing, or ""."""
        if not self.examples:
            return "There are no examples."
        if not any(fault("", example) for example in self.examples):
            return "A script that does nothing passes every example."
        return ""


def fault(script: str, example: Example) -> str:
    """How the script fails the example, or "". No model takes part."""
    try:
        outcome = dry_run(script, _files(example), None, _records(example).helpers())
    except ScriptError as error:
        return str(error)
    for file in example.files:
        folder, got = file.goes_to.strip("/"), outcome.moves.get(file.name, file.name)
        wanted = f"{folder}/{file.name}".removeprefix("/")
        if got not in (wanted, folder):  # The example may have given the whole new path.
            return f"{file.name} should end up as “{wanted}”, not “{got}”."
    said = " ".join(outcome.notes)
    if said and not example.note_contains:
        return f"There should be no note, but it says “{said}”."
    for part in example.note_contains:
        # Whole words, so that 14.50 does not pass for 4.50.
        if not re.search(
            rf"(?<![\w-])(?<!\d[.,]){re.escape(part)}(?!\w|[.,]\d)", said, re.IGNORECASE
        ):
            return f"The note should have “{part}”, but says “{said}”."
    return ""


def _files(example: Example) -> Files:
    texts = {file.name: file.text for file in example.files}
    found = Survey()
    for file in example.files:
        noon = datetime.combine(date.fromisoformat(file.modified), time(12))
        moment = timezone.make_aware(noon).timestamp()
        found.files[file.name] = File(len(file.text), int(moment) * 10**9)
    return Files(found, read=texts.__getitem__, fingerprint=texts.__getitem__)


def _records(example: Example) -> Records:
    def between(first: date, last: date) -> list[Row]:
        given = (e for e in example.expenses if first <= date.fromisoformat(e.date) <= last)
        return [_expense(expense) for expense in given]

    pantry = [food.model_dump() for food in example.pantry]
    today = date.fromisoformat(example.today)
    return Records(today, between, lambda: pantry, lambda: example.shopping_list)


def _expense(given: GivenExpense) -> Row:
    namer = Namer()
    items: list[Row] = [
        {"text": i.text, "food": str(namer.food(i.text) or ""), "cents": cents(Decimal(i.amount))}
        for i in given.items
    ]
    total = sum(item["cents"] for item in items)
    return {**given.model_dump(mode="json"), "cents": total, "items": items}
