"""The ICM calculator. It is a plain form, so its address holds the whole question."""

from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from sidepot.errors import SidepotError
from sidepot.solver.typed_lists import read_list
from sidepot.web.core.limits.concurrency import allowance
from sidepot.web.core.refusals import sentence, status_of

EXAMPLE = {"stacks": "5,000\n3,000\n2,000", "payouts": "50\n30\n20"}


class IcmRow(NamedTuple):
    stack: str
    equity: float
    of_chips: float  # percent
    of_prizes: float


def _column(label: str, help_text: str) -> forms.CharField:
    hints = {"rows": "6", "autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    return forms.CharField(label=label, help_text=help_text, widget=forms.Textarea(hints))


class IcmForm(forms.Form):
    stacks = _column("Stacks", "Everyone still in, up to 1,000.")
    payouts = _column("Prizes", "Those still to be paid, from first place.")

    def clean_stacks(self) -> list[float]:
        return self._numbers("stacks", "the stacks")

    def clean_payouts(self) -> list[float]:
        return self._numbers("payouts", "the prizes")

    def _numbers(self, field: str, name: str) -> list[float]:
        try:
            return read_list(self.cleaned_data[field], name)
        except SidepotError as error:
            raise forms.ValidationError(sentence(error)) from None


@require_safe
@never_cache
def icm_page(request: HttpRequest) -> HttpResponse:
    form = IcmForm(request.GET if request.GET.keys() & EXAMPLE.keys() else EXAMPLE)
    answer, status = {}, 422
    if form.is_valid():
        try:
            with allowance(request):
                answer, status = _answer(**form.cleaned_data), 200
        except SidepotError as error:
            form.add_error(None, sentence(error))
            status = status_of(error)
    return render(request, "calculator/icm.html", {"form": form} | answer, status=status)


def _answer(stacks: list[float], payouts: list[float]) -> dict[str, Any]:
    from sidepot.solver.icm import icm  # brings in Numba, which the room's start need not wait for

    equities, chips, pool = icm(stacks, payouts), sum(stacks), sum(payouts)
    rows = [
        IcmRow(f"{stack:,.15g}", equity, 100 * stack / chips, 100 * equity / pool)
        for stack, equity in zip(stacks, equities, strict=True)
    ]
    return {"rows": rows, "paid": len(payouts), "pool": f"{pool:,.15g}", "longest": max(row.of_chips for row in rows)}
