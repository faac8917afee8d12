"""Dates and times of day, as time elapsed since the first."""

import datetime as dt
import re

from .numerals import Unreadable
from .questions import Question

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s?[ap]m)?"
_TIME = r"[0-2]\d(?:[0-5]\d){1,2}"
_DATE = re.compile(
    rf"""(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{{0,6}},?\s)?
    (?: (?P<year_first>\d{{4}}[-/.]\d\d?[-/.]\d\d? | \d{{4}}[-/](?:0\d|1[0-2]))
      | (?P<compact>(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:(?:0[1-9]|[12]\d|3[01])(?:T?{_TIME})?)?)
      | (?P<one>\d\d?)(?P<mark>[-/.])(?P<two>\d\d?)(?P=mark)(?:\d{{4}}|(?P<year>\d\d))
      | (?:\d\d?(?:st|nd|rd|th|\.)?[-\s]?)?{_MONTH}[-\s,]+(?:\d{{4}}|(?P<month_year>\d\d))
      | {_MONTH}[-\s]\d\d?(?:st|nd|rd|th)?,?[-\s]\d{{4}} )
    (?:(?:T|,?\s){_CLOCK}\s?(?:Z|UTC|GMT|[-+]\d\d:?\d\d)?)?
    | (?P<clock>{_CLOCK})""",
    re.VERBOSE | re.IGNORECASE,
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:[\d:.]+(Z|[-+][\d:]+)?)?|\d{8}")
_DEFAULTS = dt.datetime(2000, 1, 1)
_LATEST_YEAR = 2040  # that two digits can mean
_ORDER = Question("day_first", "Dates", {"day first": True, "month first": False})


def is_date(text: str) -> bool:
    return len(text) < 60 and _DATE.fullmatch(text) is not None


def elapsed(texts: list[str], day_first: bool | None) -> tuple[dict[str, float], dt.date | None]:
    """Days since the first day, and that day; for bare times of day, seconds since midnight."""
    matches = [match for text in texts if (match := _DATE.fullmatch(text))]
    if day_first is None:
        day_first = _day_comes_first(matches)
    years = _full_years([int(year) for m in matches if (year := m["year"] or m["month_year"])])
    moments = {match[0]: _moment(match, day_first, years) for match in matches}
    start = dt.datetime.combine(min(moments.values()).date(), dt.time())
    only_clocks = all(match["clock"] for match in matches)
    unit = dt.timedelta(seconds=1) if only_clocks else dt.timedelta(days=1)
    values = {text: (moment - start) / unit for text, moment in moments.items()}
    return values, None if only_clocks else start.date()


def _day_comes_first(matches: list[re.Match[str]]) -> bool:
    telling = [match for match in matches if match["one"] and match["one"] != match["two"]]
    for match in telling:
        if max(int(match["one"]), int(match["two"])) > 12:
            return int(match["one"]) > 12
    if telling and telling[0]["mark"] != ".":  # no country writes month.day.year
        raise Unreadable(telling[0][0], "is ambiguous: the day or the month may come first", _ORDER)
    return True


def _full_years(years: list[int]) -> dict[int, int]:
    """Two-digit years, as one run that starts after their longest break, or with the first row."""
    ring = sorted(set(years))
    breaks = {year: (year - ring[at - 1]) % 100 for at, year in enumerate(ring)}
    start = max(ring, key=lambda year: breaks[year] * (2.5 if year == years[0] else 1), default=0)
    last = _LATEST_YEAR - (_LATEST_YEAR - start + breaks.get(start, 0)) % 100
    return {year: last - (last - year) % 100 for year in ring}


def _moment(match: re.Match[str], day_first: bool, years: dict[int, int]) -> dt.datetime:
    text = match[0] + "01" * (len(match["compact"] or "") == 6)
    if short := next(filter(match.group, ("year", "month_year")), None):
        text = f"{text[: match.start(short)]}{years[int(match[short])]}{text[match.end(short) :]}"
    # dateutil would quietly swap the day and the month of a date that does not fit.
    if match["one"] and int(match["two" if day_first else "one"]) > 12:
        raise Unreadable(match[0], "has its day and month the other way round from the rest")
    try:
        if _ISO.fullmatch(text):  # many times faster
            moment = dt.datetime.fromisoformat(text)
        else:
            from dateutil import parser

            swapped = day_first and bool(match["one"])
            moment = parser.parse(text, default=_DEFAULTS, dayfirst=swapped)
    except (ValueError, OverflowError):
        raise Unreadable(match[0], "is not a real date. Correct it") from None
    return moment.astimezone(dt.UTC).replace(tzinfo=None) if moment.tzinfo else moment
