"""Reads iCalendar text, so that each calendar's times are in the zones that it defines itself.

The library keeps the first definition of each zone's name for the whole process, whoever sent it, and Outlook calls
many different zones "Customized Time Zone". So the parser is not shown the definitions, and they are applied after it.
"""

from datetime import datetime, tzinfo
from functools import lru_cache
from typing import Any

from icalendar import Calendar, Component, Timezone, vDDDLists, vDDDTypes
from icalendar.parser import Contentlines

from tools.plugin.inputs import zone_names

_HIDDEN = "X-VTIMEZONE"
_HIDING = {f"{edge}:VTIMEZONE": f"{edge}:{_HIDDEN}" for edge in ("BEGIN", "END")}


def read_calendar(text: bytes) -> Calendar:
    calendar = Calendar.from_ical(_hiding_zones(text))
    calendar.subcomponents = [_as_timezone(one) if one.name == _HIDDEN else one for one in calendar.subcomponents]
    own = (one for one in calendar.timezones if "TZID" in one and one.tz_name.strip("/") not in zone_names())
    if zones := {one.tz_name: _zone_defined_by(one.to_ical()) for one in own}:
        for _, value in calendar.property_items():
            if isinstance(value, vDDDTypes | vDDDLists) and (zone := zones.get(value.params.get("TZID"))):
                for one in value.dts:
                    one.dt = _in_zone(one.dt, zone)
    return calendar


def _hiding_zones(text: bytes) -> bytes:
    lines = Contentlines.from_ical(text)  # type: ignore[no-untyped-call]
    return "\r\n".join(_HIDING.get(line.upper(), line) for line in lines).encode()


def _as_timezone(hidden: Component) -> Timezone:
    definition = Timezone(hidden)
    for part in hidden.subcomponents:
        definition.add_component(part)
    return definition


@lru_cache(maxsize=200)
def _zone_defined_by(definition: bytes) -> tzinfo:
    """Every event carries its own copy, and a new zone takes long to work out its clock changes since 1601."""
    zone: tzinfo = _as_timezone(Component.from_ical(_hiding_zones(definition))).to_tz(lookup_tzid=False)
    return zone


def _in_zone(value: Any, zone: tzinfo) -> Any:
    if isinstance(value, tuple):  # A period.
        return tuple(_in_zone(part, zone) for part in value)
    return value.replace(tzinfo=zone) if isinstance(value, datetime) else value
