"""Every table, as CSV and as JSON, for people who want their data elsewhere."""

import json
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from household.home import write_whole
from household.models import PairingCode, Preferences
from household.spreadsheet import as_csv


def own_models() -> list[type[models.Model]]:
    return [
        model
        for model in apps.get_models(include_auto_created=True)
        if not model._meta.app_config.name.startswith("django")
    ]


def export_all(folder: Path) -> int:
    """Returns the number of tables."""
    locale = Preferences.current().locale
    tables = [model for model in own_models() if model is not PairingCode]
    for model in tables:
        columns = [field.attname for field in model._meta.fields]
        rows = list(model._default_manager.order_by("pk").values(*columns))
        cells = ([_flat(value) for value in row.values()] for row in rows)
        write_whole(folder / f"{model._meta.db_table}.csv", as_csv([columns, *cells], locale))
        write_whole(folder / f"{model._meta.db_table}.json", _json(rows, indent=1).encode())
    return len(tables)


def _flat(value: Any) -> Any:
    return _json(value) if isinstance(value, dict | list) else value


def _json(value: Any, indent: int | None = None) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=indent)
