from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from household.models import Preferences


def household(request: HttpRequest) -> dict[str, object]:
    return {"locale": SimpleLazyObject(lambda: Preferences.current().locale)}
