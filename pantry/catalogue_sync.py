"""Brings the shipped catalogue into the database without undoing the household's edits."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction

from pantry.foods.catalogue import CatalogueFood
from pantry.models import Food


def sync_catalogue(catalogue: Iterable[CatalogueFood]) -> None:
    shipped = {food.name: _values(food) for food in catalogue}
    taken = Food.objects.values_list("shipped", flat=True)
    for values in filter(None, taken):
        if shipped.get(values["name"]) == values:
            del shipped[values["name"]]
    if not shipped:
        return
    with transaction.atomic():
        foods = list(Food.objects.all())
        # By its shipped name too, so that a food that was renamed does not come back.
        known = {food.name: food for food in foods}
        known |= {food.shipped["name"]: food for food in foods if food.shipped}
        for name in shipped.keys() & known.keys():
            _merge(known[name], shipped[name])
        new = [values for name, values in shipped.items() if name not in known]
        Food.objects.bulk_create(Food(**values, shipped=values) for values in new)


def _values(food: CatalogueFood) -> dict[str, Any]:
    values = {**vars(food), "aisle": food.aisle.value, "place": food.place.value}
    values["other_names"] = "\n".join(values.pop("names"))
    return values


def _merge(food: Food, new: dict[str, Any]) -> None:
    # A food that the household added before the catalogue had it is measured against a blank one.
    old = food.shipped or {field: getattr(Food(), field) for field in new}
    if old["name"] not in ("", new["name"]):
        return  # Another food was given this name.
    mine, was = food.other_names.splitlines(), old["other_names"].splitlines()
    added = [name for name in new["other_names"].splitlines() if name not in was + mine]
    food.other_names = "\n".join(mine + added) if mine != was else old["other_names"]
    for field, value in new.items():
        if getattr(food, field) == old[field]:
            setattr(food, field, value)
    food.shipped = new
    food.save()
