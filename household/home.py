"""Siesta's own folder, and writing into it so that a crash leaves no half file."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from filelock import FileLock

PARTIAL_PREFIX = ".partial-"


def open_home(home: Path) -> str:
    """Make the folder, private to this user, and return the secret key kept in it."""
    key_file = home / "secret-key"
    try:
        if not key_file.exists():
            home.mkdir(parents=True, exist_ok=True)
            home.chmod(0o700)
            with FileLock(home / "setup.lock", mode=0o600):
                if not key_file.exists():
                    write_whole(key_file, secrets.token_urlsafe(50).encode())
        return key_file.read_text(encoding="utf-8")
    except OSError as error:
        raise SystemExit(
            f"Siesta cannot use {home} as its home: {error.strerror}. "
            "Set SIESTA_HOME to a folder that you can write to."
        ) from error


@contextmanager
def partial_file(folder: Path) -> Iterator[IO[bytes]]:
    """A private temporary file. It is gone afterwards unless `finish` gave it a name."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = tempfile.NamedTemporaryFile(dir=folder, prefix=PARTIAL_PREFIX, delete=False)  # noqa: SIM115
    try:
        with file:
            yield file
    finally:
        Path(file.name).unlink(missing_ok=True)


def finish(file: IO[bytes], target: Path) -> None:
    file.flush()
    os.fsync(file.fileno())
    file.close()  # Windows cannot rename an open file.
    Path(file.name).replace(target)


def write_whole(target: Path, data: bytes) -> None:
    with partial_file(target.parent) as file:
        file.write(data)
        finish(file, target)
