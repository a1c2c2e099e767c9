import segno
from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from household import pairing
from household.middleware import SESSION_KEY, PairedRequest, device_of
from household.models import Device, Preferences
from household.network import phone_origin
from household.system import command_line

WRONG_CODES_ALLOWED = 10
LOCKOUT_SECONDS = 600


def pair(request: HttpRequest, code: str = "", *, automatic: bool = False) -> HttpResponse:
    """Only a POST uses a code up, so a messenger's link preview does not."""
    if request.method != "POST":
        return render(request, "household/pair.html", {"code": code, "automatic": automatic})
    counter = f"wrong-codes:{request.META['REMOTE_ADDR']}"
    cache.add(counter, 0, LOCKOUT_SECONDS)
    if cache.get(counter, 0) >= WRONG_CODES_ALLOWED:
        problem = "Too many wrong codes. Try again in ten minutes."
        return render(request, "household/pair.html", {"problem": problem}, status=429)
    known = device_of(request)
    user_agent = request.headers.get("User-Agent", "")
    device = pairing.redeem(request.POST.get("code", code), known, user_agent)
    if device is None and known and known.is_owner:  # Last time's link, opened again.
        return redirect("/")
    if device is None:
        cache.incr(counter)
        problem = "That code is wrong, used or too old. Ask for a new one."
        return render(request, "household/pair.html", {"problem": problem}, status=403)
    request.session.cycle_key()
    request.session[SESSION_KEY] = device.pk
    return redirect("/")


def devices(request: PairedRequest) -> HttpResponse:
    """The paired devices. A POST also makes a code for one more."""
    origin = phone_origin(Preferences.current(), int(request.META["SERVER_PORT"]))
    context: dict[str, object] = {
        "devices": Device.objects.all(),
        "origin": origin,
        "lan_command": command_line("serve --lan"),
        "minutes": pairing.LIFETIME_MINUTES,
    }
    if request.method == "POST" and origin:
        context["code"] = code = pairing.new_code(for_owner=False)
        picture = segno.make(pairing.link(origin, code), micro=False)
        context["qr"] = picture.svg_inline(omitsize=True, light="#fff", title="Pairing code")
    return render(request, "household/devices.html", context)


@require_POST
def change_device(request: PairedRequest, pk: int) -> HttpResponse:
    # Never the asking device, so that one owner always remains.
    device = get_object_or_404(Device.objects.exclude(pk=request.device.pk), pk=pk)
    if "revoke" in request.POST:
        device.delete()
        messages.success(request, f"{device} is signed out.")
    else:
        device.is_owner = request.POST.get("owner") == "yes"
        device.save()
    return redirect("household:devices")
