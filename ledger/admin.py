from django.contrib import admin
from django.http import HttpRequest

from household.admin import ROWS_TO_READ, NoAddingMixin
from ledger.models import Call


@admin.register(Call)
class CallAdmin(NoAddingMixin, admin.ModelAdmin[Call]):
    list_display = ["at", "purpose", "model", "tokens", "milliseconds", "outcome"]
    list_filter = ["outcome", "purpose", "model"]
    list_per_page = ROWS_TO_READ
    search_fields = ["purpose", "model", "detail"]

    def has_change_permission(self, request: HttpRequest, obj: Call | None = None) -> bool:
        return False
