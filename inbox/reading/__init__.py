"""From a file's bytes to its text. Nothing in here knows Django."""
