from typing import Any

from django.db import migrations

PRINCIPLES = [
    "Write the general rule. Never test for an example's own file names or amounts.",
    "Real data has gaps: a text may be empty, and a list may have nothing in it.",
    "Never add amounts in different currencies.",
    "Leave a file where it is if you cannot tell where it belongs.",
]


def add_principles(apps: Any, schema_editor: Any) -> None:
    lesson = apps.get_model("workshop", "Lesson")
    lesson.objects.bulk_create(lesson(text=text, standing=True) for text in PRINCIPLES)


class Migration(migrations.Migration):
    dependencies = [("workshop", "0001_initial")]
    operations = [migrations.RunPython(add_principles, migrations.RunPython.noop)]
