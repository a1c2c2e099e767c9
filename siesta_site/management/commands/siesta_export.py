from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from siesta_site.exporting import export_all
from siesta_site.management.base import SiestaCommand


class Command(SiestaCommand):
    help = "Write all data as CSV and JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", nargs="?", type=Path, help="a new or empty folder")

    def handle(self, **options: Any) -> None:
        default = f"siesta-export-{timezone.localtime():%Y%m%d-%H%M%S}"
        folder = Path(options["folder"] or default).expanduser().resolve()
        if folder.exists() and (folder.is_file() or any(folder.iterdir())):
            raise CommandError(f"{folder} is not an empty folder, and was left as it is.")
        self.tell(f"Exported {export_all(folder)} tables.")
        self.say(str(folder))
