"""A wish in plain words, with the examples that are its tests."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from receipts.models import Category

Short = Annotated[str, Field(max_length=100)]
Amount = Annotated[str, Field(pattern=r"^-?[0-9]{1,6}[.][0-9]{2}$")]
Day = Annotated[
    str,
    Field(pattern=r"^20[0-9]{2}-[01][0-9]-[0-3][0-9]$"),
    AfterValidator(lambda text: date.fromisoformat(text).isoformat()),
]


def _ask_for_every_field(schema: dict[str, Any]) -> None:
    """A model never sees the schema, so it would skip a field that it is not made to write."""
    schema["required"] = list(schema["properties"])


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
    model_config = ConfigDict(json_schema_extra=_ask_for_every_field)

    date: Day
    shop: Short
    currency: str = Field(max_length=3)
    category: Category = Category.OTHER
    items: list[GivenItem] = Field(max_length=4)


class GivenFood(BaseModel):
    food: Short
    use_by: Day


class Example(BaseModel):
    model_config = ConfigDict(json_schema_extra=_ask_for_every_field)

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
