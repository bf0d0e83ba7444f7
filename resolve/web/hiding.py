"""Events as those may read them who are not to know some fighters' health."""

from collections.abc import Collection, Iterable

from resolve.engine.events import Event

_UNKNOWN = "?"
_PLAINLY = {"blood": "{actor} pays in {health}", "join": "{actor} joins", "revive": "{actor} is back up"}
_LEFT_OUT = ("health", "set", "level")


def without_health(events: Iterable[Event], names: Collection[str]) -> list[Event]:
    """The damage that each takes is still told, as it would be at a table. Reinforcements are not told beforehand."""
    told = []
    for event in events:
        if event.type == "damage" and event.target in names:
            told.append(_blow(event))
        elif event.type == "heal" and event.target in names:
            told.append(event._replace(wording="{target} is healed", details=(), amount=None))
        elif event.type in _PLAINLY and event.actor in names:
            told.append(event._replace(wording=_PLAINLY[event.type], details=(), amount=None))
        elif event.type != "coming" and (event.type not in _LEFT_OUT or event.actor not in names):
            told.append(event)
    return told


def _blow(event: Event) -> Event:
    """Its last detail is the health that is left. In the referee's own, any other bare number is health too."""
    details = [_UNKNOWN if event.actor is None and isinstance(each, int) else each for each in event.details[:-1]]
    return event._replace(details=(*details, _UNKNOWN))
