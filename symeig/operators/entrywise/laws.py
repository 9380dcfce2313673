"""The normal form of an entrywise product."""

from symeig.kernel.normal_form import FORMS

FORMS.add(hadamard=lambda space, _, a, b: space.entrywise(space.form(a), space.form(b)))
