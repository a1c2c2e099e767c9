"""A simulated household's shopping. It knows nothing of the list's rules."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from pantry.foods.catalogue import load_catalogue

DAYS = 90
LEARNING_DAYS = 28
# About how many days one purchase lasts.
REGULARS = {
    "milk": 4, "bread": 5, "bananas": 6, "yogurt": 7, "tomatoes": 7, "chicken": 8, "eggs": 9,
    "apples": 10, "cheese": 12, "pasta": 14, "butter": 16, "coffee": 18, "toilet paper": 20,
    "rice": 25,
}  # fmt: skip
# Anything else in the catalogue, so that a one-off comes twice now and then but has no rhythm.
ONE_OFFS = [food.name for food in load_catalogue() if food.name not in REGULARS][::4]
USUAL_GAP = 5
LOST_RECEIPTS = 0.1
HOLIDAY_DAYS = 10


@dataclass(frozen=True)
class Trip:
    day: int
    regulars: frozenset[str]
    # Those of them that three earlier receipts show: before that, nothing says they are regular.
    established: frozenset[str]
    one_offs: frozenset[str]
    has_receipt: bool


@dataclass
class Tally:
    suggested: int = 0
    right: int = 0
    foreseen: int = 0
    repurchases: int = 0
    foreseen_of_all: int = 0
    all_repurchases: int = 0

    def count(self, suggested: set[str], trip: Trip) -> None:
        """A suggestion is right only if it is bought on this very trip."""
        if trip.day >= LEARNING_DAYS:
            self.suggested += len(suggested)
            self.right += len(suggested & (trip.regulars | trip.one_offs))
            self.foreseen += len(suggested & trip.established)
            self.repurchases += len(trip.established)
            self.foreseen_of_all += len(suggested & trip.regulars)
            self.all_repurchases += len(trip.regulars)

    @property
    def recall(self) -> float:
        return self.foreseen / self.repurchases

    @property
    def f1(self) -> float:
        return 2 * self.foreseen_of_all / (self.suggested + self.all_repurchases)

    @property
    def wrong(self) -> float:
        return 1 - self.right / self.suggested


def trips(seed: int) -> Iterator[Trip]:
    """Every 3 to 7 days, it buys what would not last until the usual next trip. It never taps."""
    chance = random.Random(seed)
    lasts = {food: days * chance.uniform(0.8, 1.2) for food, days in REGULARS.items()}
    left = {food: chance.uniform(0, days) for food, days in lasts.items()}
    holiday, day = chance.randint(35, 65), 0
    on_receipts: Counter[str] = Counter()
    while day < DAYS:
        needed = frozenset(food for food in REGULARS if left[food] < USUAL_GAP)
        for food in sorted(needed):
            left[food] += lasts[food] * chance.gauss(1, 0.15)
        one_offs = frozenset(chance.sample(ONE_OFFS, chance.randint(0, 3)))
        established = frozenset(food for food in needed if on_receipts[food] >= 3)
        trip = Trip(day, needed, established, one_offs, chance.random() > LOST_RECEIPTS)
        yield trip
        on_receipts.update(needed if trip.has_receipt else ())
        gap = chance.randint(USUAL_GAP - 2, USUAL_GAP + 2)
        left = {food: max(0, days - gap) for food, days in left.items()}
        day += gap + HOLIDAY_DAYS * (day < holiday <= day + gap)
