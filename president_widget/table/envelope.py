"""What every message from a page has in common: an id, a type, a revision and one reply."""

from collections.abc import Callable, Container
from reprlib import repr as brief
from typing import Any, TypeAlias

from .. import checks
from ..errors import PresidentError
from .failures import USER_ERRORS, cause_of

Intent: TypeAlias = dict[str, Any]
Reply: TypeAlias = dict[str, Any]

_MAX_ID = 200


def as_intent(message: object) -> Intent:
    return message if isinstance(message, dict) else {}


def id_of(intent: Intent) -> str:
    label = intent.get("id")
    return checks.sendable(label) if isinstance(label, str) and len(label) <= _MAX_ID else ""


def opened(
    intent: Intent, kinds: Container[str], refusal: str = "The table does not know the message"
) -> tuple[str, int]:
    """A message's type, which must be one of `kinds`, and the revision that it quotes."""
    kind, revision = intent.get("type"), intent.get("revision")
    if not isinstance(kind, str) or kind not in kinds:
        raise PresidentError(f"{refusal} {brief(kind)}.")
    if type(revision) is not int:
        checks.refuse("revision", "a whole number", revision)
    return kind, revision


def reply_to(
    intent: Intent, work: Callable[[], Reply], reason: Callable[[BaseException], str] = cause_of
) -> Reply:
    """What `work` gives or, if it raises, a refusal. Either way the page is waiting for it."""
    try:
        outcome = work()
    except KeyboardInterrupt:
        outcome = {"status": "refused", "reason": "Python was interrupted."}
    except USER_ERRORS as error:
        outcome = {"status": "refused", "reason": checks.sendable(reason(error))}
    return {"id": id_of(intent)} | outcome
