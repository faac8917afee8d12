"""The remedies that several messages about a fit offer, each with the control that it needs."""

from ..advice import PARAMETERS, Remedy

ANOTHER_KERNEL = Remedy("try another kernel", "kernel")
FEWER_POINTS = Remedy("use fewer points", "size")
LOWER_C = Remedy("lower C", "C")
MERCER_KERNEL = Remedy("use a Mercer kernel", "kernel")
OTHER_PARAMETERS = Remedy("try other parameters", PARAMETERS)
RAISE_C = Remedy("raise C", "C")
SOFT_MARGIN = Remedy("use a soft margin (a finite C)", "C")
STANDARDISE = Remedy("standardise the features", "standardise")
