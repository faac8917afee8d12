"""Numbers, written and read."""

import math
import re

_SUPERSCRIPTS = str.maketrans("0123456789-Dk", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᴰᵏ")
_LOWERED_AGAIN = {raised: plain for plain, raised in _SUPERSCRIPTS.items()}
_SUBSCRIPTS = str.maketrans("0123456789kmr", "₀₁₂₃₄₅₆₇₈₉ₖₘᵣ")


def superscript(power: int | str) -> str:
    """With a caret, if Unicode has no raised form of it."""
    raised = str(power).translate(_SUPERSCRIPTS)
    return f"^{power}" if {*raised} & {*str(power)} else raised


def with_carets(text: str, brackets: str) -> str:
    """Each raised number after a caret, between the two `brackets`: 10⁻⁹ gives 10^(-9)."""
    return re.sub(
        "[⁰¹²³⁴-⁹⁻]+",
        lambda power: f"^{brackets[0]}{power[0].translate(_LOWERED_AGAIN)}{brackets[1]}",
        text,
    )


def subscript(index: int | str) -> str:
    """With an underscore, if Unicode has no lowered form of it."""
    lowered = str(index).translate(_SUBSCRIPTS)
    return f"_{index}" if {*lowered} & {*str(index)} else lowered


def number(value: float, digits: int = 4) -> str:
    """`value` to at most `digits` significant digits: 0.25, −12,500, 3.1×10⁻⁹, ∞."""
    if math.isnan(value):
        return "undefined"
    if value < 0:
        return "−" + number(-value, digits)
    if math.isinf(value):
        return "∞"
    mantissa, _, exponent = f"{abs(value):.{digits}g}".partition("e")
    if exponent and not 0 < int(exponent) < 6:
        power = "10" + superscript(int(exponent))
        return power if mantissa == "1" else f"{mantissa}×{power}"
    return f"{value:,.0f}" if exponent or (value >= 1000 and "." not in mantissa) else mantissa


def read_number(text: str) -> float:
    """A typed number, in any form that `number` writes. A comma elsewhere is a decimal mark."""
    plain = re.sub(r"\s", "", text).replace("−", "-").replace("∞", "inf")
    if power := re.fullmatch(r"(?:(.+)[×x*]|([+-]?))10(?:\^([+-]?\d+)|([⁻⁰¹²³⁴-⁹]+))", plain):
        exponent = power[3] or power[4].translate(_LOWERED_AGAIN)
        plain = f"{power[1] or power[2] + '1'}e{exponent}"
    has_thousands = re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", plain)
    try:
        return float(plain.replace(",", "" if has_thousands else "."))
    except ValueError:
        raise ValueError(f"{text[:40]!r} is not a number. Type one such as 0.5 or 1e-3.") from None


def signed(value: float, digits: int = 4) -> str:
    """`value` as a later term of a sum: "+ 2" or "− 2"."""
    return f"{'−' if value < 0 else '+'} {number(abs(value), digits)}"


def percent(share: float) -> str:
    """A share to a tenth of a percent; only all and none read as 100% and 0%."""
    shown = min(max(100 * share, 0.1), 99.9) if 0 < share < 1 else 100 * share
    return f"{shown:.1f}".removesuffix(".0") + "%"


def significant(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")
