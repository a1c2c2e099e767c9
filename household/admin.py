from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from household.models import Device, Preferences

# Short pages suit a phone, and each widget in a list is a template to render.
ROWS_TO_READ = 40
ROWS_TO_EDIT = 12


class NoAddingMixin:
    """For rows that only Siesta makes."""

    def has_add_permission(self, request: HttpRequest, *args: Any, **kwargs: Any) -> bool:
        return False


def _group(title: str, names: str, **options: Any) -> Any:
    return title, {"fields": names.split(), **options}


@admin.register(Preferences)
class PreferencesAdmin(NoAddingMixin, admin.ModelAdmin[Preferences]):
    fieldsets = [
        _group("Household", "locale morning_hour eat_first_days chat_days"),
        _group("Models", "vision_model text_model embed_model gate_model call_seconds"),
        _group(
            "Thresholds",
            "content_threshold gate_threshold sure_threshold second_looks said_before_threshold",
        ),
        _group(
            "Running", "interval_seconds settle_seconds idle_seconds energy_aware lan https_address"
        ),
        _group(
            "Workshop",
            "planner_model worker_model consultant_model reviewer_model calls_per_idea",
            classes=["collapse"],
            description="A role with no model of its own uses the text model.",
        ),
    ]

    def has_delete_permission(self, request: HttpRequest, obj: Preferences | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:household_preferences_change", Preferences.stored().pk)


@admin.register(Device)
class DeviceAdmin(NoAddingMixin, admin.ModelAdmin[Device]):
    list_display = ["name", "is_owner", "paired_at", "last_seen"]
    list_filter = ["is_owner"]
    readonly_fields = ["paired_at", "last_seen"]
    search_fields = ["name"]
