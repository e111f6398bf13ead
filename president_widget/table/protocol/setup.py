"""The start screen."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from .basics import Options, RuleData, Value
from .record import Level, Unfinished


class Control(TypedDict):
    """Two may share a key: the jokers' switch in front, and their number folded away."""

    key: str
    label: str
    help: NotRequired[str]
    # The heading that it stands under among the folded house rules. Without one it is in front.
    group: NotRequired[str]


class SwitchField(Control):
    kind: Literal["switch"]
    off: Value
    on: Value


class Labelled(TypedDict):
    value: Value
    label: str


class ChoiceField(Control):
    kind: Literal["choice"]
    choices: list[Labelled]


class SeveralField(Control):
    """Any number of the choices, as a list."""

    kind: Literal["several"]
    choices: list[Labelled]


class Typed(Control):
    """Numbers if `min` and `max` are given, otherwise texts."""

    min: NotRequired[int]
    max: NotRequired[int]


class EntryField(Typed):
    kind: Literal["entry"]
    # What it means to leave it empty, which sends null.
    blank: str | None


class ListField(Typed):
    kind: Literal["list"]
    labels: list[str]


Field: TypeAlias = SwitchField | ChoiceField | SeveralField | EntryField | ListField


class Preset(TypedDict):
    """Choosing one lays `Setup.defaults` and its `options` over the choices, and sets `preset`."""

    name: str
    label: str
    blurb: str
    # The sizes of table that it is played at.
    seats: list[int]
    options: Options


class RuleChange(TypedDict):
    """Undone by resetting `key`, or dropping `rule` from `whens`. Without, another caused it."""

    text: str
    key: NotRequired[str]
    rule: NotRequired[RuleData]


class KnownRule(TypedDict):
    label: str
    help: str
    rule: RuleData


class RulePart(TypedDict):
    label: str
    part: RuleData


class RuleMenu(TypedDict):
    # The words that lead up to it.
    before: str
    label: str
    choices: list[RulePart]
    # The label of the choice that it opens with.
    first: str


class Builder(TypedDict):
    """A rule for the list `whens` is a known one, or one part from each menu, joined."""

    known: list[KnownRule]
    menus: list[RuleMenu]


class Form(TypedDict):
    # Only those that apply.
    fields: list[Field]
    # The values that gave way to other choices, as they would be dealt.
    settled: Options
    changes: list[RuleChange]
    builder: Builder
    # Why these choices cannot be dealt.
    refusal: str | None


class Setup(TypedDict):
    presets: list[Preset]
    defaults: Options
    # What the screen opens with: `preset`, `whens`, `variants`, and a value for every field's key.
    options: Options
    form: Form
    stats: list[Labelled]
    # The unfinished match that Continue opens: "Classic, round 2 of 5".
    resume: str | None
    # Latest first.
    unfinished: list[Unfinished]
    # By the name of a preset.
    ratings: dict[str, Level]
    mistakes_due: int
