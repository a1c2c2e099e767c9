from django.http import HttpRequest

from inbox.reading.limits import MAX_FILE_BYTES


def upload_limit(request: HttpRequest) -> dict[str, int]:
    """Every page has the camera button, whose script refuses an oversized file before sending."""
    return {"upload_limit": MAX_FILE_BYTES}
