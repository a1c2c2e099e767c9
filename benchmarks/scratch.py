"""A throwaway Siesta for a benchmark, in this process and in those that it starts."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import django

SIESTA = [sys.executable, "-m", "siesta_site"]


@contextmanager
def scratch_home() -> Iterator[Path]:
    """Gives a made-up user's home folder. Import Siesta's apps only inside the block."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        os.environ.update(
            DJANGO_SETTINGS_MODULE="siesta_site.settings",
            PYTHONDONTWRITEBYTECODE="",
            HOME=str(folder),
            USERPROFILE=str(folder),
            SIESTA_HOME=str(folder / "home"),
            SIESTA_INBOX=str(folder / "inbox"),
        )
        django.setup()
        from household.models import Preferences
        from siesta_site.database import prepare

        prepare()
        Preferences.change(settle_seconds=0, **Preferences.NO_MODELS)
        yield folder


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def run_siesta(*arguments: str) -> None:
    subprocess.run([*SIESTA, *arguments], check=True, input=b"", stdout=subprocess.DEVNULL)
