"""<schedule> to a Schedule."""

import re
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from zoneinfo import available_timezones

from cronsim import CronSim, CronSimError
from lxml import etree

from wrappers.config.document import fault
from wrappers.config.types import Schedule

UNIT_SECONDS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86_400, "weeks": 604_800}
_CRON_WORDS = {"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@weekly": "0 0 * * 0", "@monthly": "0 0 1 * *"}


def read_schedule(element: etree._Element) -> Schedule:
    if "every" in element.attrib and "cron" in element.attrib:
        raise fault(element, "<schedule> has both every and cron", "Keep one of them.")
    if "timezone" in element.attrib and "cron" not in element.attrib:
        raise fault(element, "timezone says nothing without cron", 'Add a line such as cron="30 6 * * *".')
    every = _interval(element, "every")
    if every == timedelta(0):
        raise fault(element, f"“{element.get('every')}” is not an interval", "Write one such as 30m, 6h, 1d or 2w.")
    return Schedule(every or Schedule().every, _cron(element), _timezone(element), _interval(element, "jitter"))


def _interval(element: etree._Element, name: str) -> timedelta | None:
    text = element.get(name)
    if text is None:
        return None
    if text.strip() == "0":
        return timedelta(0)
    if found := re.fullmatch(r"\s*(\d{1,4}(?:\.\d+)?)\s*([a-z]+?)s?\s*", text.lower()):
        for unit, seconds in UNIT_SECONDS.items():
            if unit.startswith(found[2]):
                return timedelta(seconds=float(found[1]) * seconds)
    raise fault(element, f"“{text}” is not an interval", "Write one such as 30m, 6h, 1d or 2w.")


def _cron(element: etree._Element) -> str | None:
    text = element.get("cron")
    if text is None:
        return None
    line = " ".join(_CRON_WORDS.get(text.strip().lower(), text).split())
    remedy = "Give minute, hour, day, month and weekday, as in 30 6 * * mon-fri."
    try:
        next(CronSim(line, datetime.now(UTC)))
    except CronSimError as error:
        raise fault(element, f"“{text}” is not a cron line ({str(error).lower()})", remedy) from error
    except StopIteration:
        raise fault(element, f"the time “{text}” never comes", remedy) from None
    return line


def _timezone(element: etree._Element) -> str | None:
    text = element.get("timezone")
    if text is None:
        return None
    zones = {zone.lower(): zone for zone in available_timezones()}
    wanted = text.strip().lower().replace(" ", "_")
    if wanted not in zones:
        close = [zones[name] for name in get_close_matches(wanted, zones, n=1, cutoff=0.8)]
        remedy = f"Did you mean {close[0]}?" if close else "Give one such as Europe/London or Asia/Shanghai."
        raise fault(element, f"“{text}” is not a time zone", remedy)
    return zones[wanted]
