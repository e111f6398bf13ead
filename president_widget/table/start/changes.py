"""How the choices differ from the game that was chosen, in a few words each."""

from typing import Any

from ...rules.options import DEFAULTS, OPTIONS
from ...rules.presets import PRESETS
from . import builder
from .controls import labels_of
from .draft import DraftOptions, usual_values


def changes(draft: DraftOptions) -> list[dict[str, Any]]:
    """Seats and rounds are not among them: they are always in view, and make no variant."""
    usual, choice = DEFAULTS | PRESETS[draft.preset].fields, usual_values(draft.preset)
    listed: list[dict[str, Any]] = [
        {
            "text": f"{option.label}: {_worded(draft, name)}",
            # One that only follows from another change goes when that one does.
            **({"key": name} if draft.given[name] != choice[name] else {}),
        }
        for name, option in OPTIONS.items()
        if name not in ("players", "rounds")
        and (name in draft.faults or draft.values[name] != usual[name])
    ]
    own = PRESETS[draft.preset].fields.get("extra", ())
    for when in draft.whens:
        if when not in own:
            listed.append({"text": builder.name_of(when, draft.deck), "rule": when.to_data()})
    if any(when not in draft.whens for when in own):
        listed.append({"text": "The game's own rules: not all", "key": "whens"})
    if draft.values["extra"] and draft.options.coded_rules:
        listed.append({"text": "Your own rules: on", "key": "extra"})
    return listed


def _worded(draft: DraftOptions, name: str) -> str:
    if name in draft.faults:
        return "not valid"
    value, labels = draft.values[name], labels_of(draft, name)
    entries = value if isinstance(value, tuple) else [value]
    return ", ".join(labels.get(entry, str(entry)) for entry in entries) or "none"
