"""Names that are not a person's files: hidden, the system's own, or still downloading."""

SYSTEM_NAMES = {
    "$recycle.bin",
    "@eadir",
    "__macosx",
    "desktop.ini",
    "ehthumbs.db",
    "icon\r",
    "lost+found",
    "system volume information",
    "thumbs.db",
}
UNFINISHED_SUFFIXES = (
    *(".!sync", ".crdownload", ".download", ".filepart", ".opdownload"),
    *(".part", ".partial", ".temp", ".tmp", "~"),
)


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in SYSTEM_NAMES


def is_unfinished(name: str) -> bool:
    return name.lower().endswith(UNFINISHED_SUFFIXES)
