from decimal import Decimal

from django import template

from receipts.money import written

register = template.Library()


@register.simple_tag(takes_context=True)
def money(context: template.Context, amount: Decimal | None, currency: str) -> str:
    return "?" if amount is None else written(amount, currency, str(context["locale"]))
