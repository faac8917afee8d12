"""Dates and times of day, as time elapsed since the first."""

import datetime as dt
import re

from .numerals import Unreadable

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s?[ap]m)?"
_DATE = re.compile(
    rf"""(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{{0,6}},?\s)?
    (?: (?P<year_first>\d{{4}}[-/.]\d\d?[-/.]\d\d? | \d{{4}}[-/](?:0\d|1[0-2]))
      | (?P<one>\d\d?)(?P<mark>[-/.])(?P<two>\d\d?)(?P=mark)(?:\d{{4}}|\d\d)
      | (?:\d\d?(?:st|nd|rd|th|\.)?[-\s]?)?{_MONTH}[-\s,]+(?:\d{{4}}|\d\d)
      | {_MONTH}\s\d\d?(?:st|nd|rd|th)?,?\s\d{{4}} )
    (?:(?:T|,?\s){_CLOCK}\s?(?:Z|UTC|GMT|[-+]\d\d:?\d\d)?)?
    | (?P<clock>{_CLOCK})""",
    re.VERBOSE | re.IGNORECASE,
)
_DEFAULTS = dt.datetime(2000, 1, 1)


def is_date(text: str) -> bool:
    return len(text) < 60 and _DATE.fullmatch(text) is not None


def elapsed(texts: list[str], day_first: bool | None) -> tuple[dict[str, float], str]:
    """Days since the start of the first day; for bare times of day, seconds since midnight."""
    matches = [match for text in texts if (match := _DATE.fullmatch(text))]
    if day_first is None:
        day_first = _day_comes_first(matches)
    moments = {match[0]: _moment(match, day_first) for match in matches}
    start = dt.datetime.combine(min(moments.values()).date(), dt.time())
    only_clocks = all(match["clock"] for match in matches)
    unit = dt.timedelta(seconds=1) if only_clocks else dt.timedelta(days=1)
    note = "is in seconds since midnight" if only_clocks else f"is in days since {start:%Y-%m-%d}"
    return {text: (moment - start) / unit for text, moment in moments.items()}, note


def _day_comes_first(matches: list[re.Match[str]]) -> bool:
    telling = [match for match in matches if match["one"] and match["one"] != match["two"]]
    for match in telling:
        if max(int(match["one"]), int(match["two"])) > 12:
            return int(match["one"]) > 12
    if telling and telling[0]["mark"] != ".":  # no country writes month.day.year
        raise Unreadable(
            telling[0][0],
            "is ambiguous: the day or the month may come first. Pass day_first=True or False",
        )
    return True


def _moment(match: re.Match[str], day_first: bool) -> dt.datetime:
    text = match[0]
    try:
        moment = dt.datetime.fromisoformat(text)
    except ValueError:
        from dateutil import parser

        # dateutil would quietly swap the day and the month of a date that does not fit.
        if match["one"] and int(match["two" if day_first else "one"]) > 12:
            raise Unreadable(
                text, "has its day and month the other way round from the rest"
            ) from None
        month_and_year = re.fullmatch(rf"{_MONTH}[-\s,]+\d\d", text, re.IGNORECASE)
        try:
            dated = "1 " + text if month_and_year else text
            moment = parser.parse(
                dated, default=_DEFAULTS, dayfirst=day_first and not match["year_first"]
            )
        except (ValueError, OverflowError):
            raise Unreadable(text, "is not a real date. Correct it") from None
    return moment.astimezone(dt.UTC).replace(tzinfo=None) if moment.tzinfo else moment
