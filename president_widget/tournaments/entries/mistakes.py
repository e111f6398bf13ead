"""Explain a Python entry's errors in words for someone in their first year of programming."""

import importlib
import traceback
from collections.abc import Iterable, Mapping
from inspect import iscoroutine, isfunction, isgenerator
from pathlib import Path
from reprlib import repr as brief
from types import FrameType

from ... import words
from ...cards import MAX_TEXT as MAX_MOVE
from ...cards import words_of
from ...errors import NotationError
from ...game.moves import Move
from .protocol import MAX_TEXT

_PACKAGE = Path(__file__).parents[2]
_IMPORTLIB = Path(importlib.__file__)
_MAX_FRAMES, _MAX_CAUSES = 12, 3
_MAX_MESSAGE = 500
_ADVICE = "Return one move, such as view.legal_moves[0]."


class _Mistake(Exception):
    """One that has no traceback, since no line raised it."""


def as_text(answer: object) -> str:
    """A bot's answer as `Game.play` would read it."""
    if answer is None:
        raise _Mistake(
            "bot(view) returned None. That happens when it reaches its end without a return. "
            f"{_ADVICE}"
        )
    if iscoroutine(answer) or (isgenerator(answer) and answer.__name__ != "<genexpr>"):
        raise _Mistake(f"bot must be a plain function, without async or yield. {_ADVICE}")
    if isinstance(answer, list | tuple) and any(isinstance(item, Move) for item in answer):
        raise _Mistake(f"bot(view) returned a list of moves. {_ADVICE}")
    try:
        text = " ".join(words_of(answer))[:MAX_MOVE]
    except NotationError:
        text = ""
    # Outside text, "pass" is no move in a game either.
    if not text or (text.lower() == "pass" and not isinstance(answer, str)):
        raise _Mistake(
            f"bot(view) returned {brief(answer)}, which is no move. {_ADVICE} "
            'To pass, return "pass".'
        )
    return text


def no_bot(path: Path, names: Mapping[str, object]) -> Exception:
    if "bot" in names:
        return _Mistake(
            f"In {path.name}, bot is {brief(names['bot'])}, and it must be a function. "
            "Write: def bot(view):"
        )
    own = [n for n, f in names.items() if isfunction(f) and f.__module__ == names["__name__"]]
    return _Mistake(
        f"{path.name} has no function called bot"
        + (f", only {words.listed(own[:5])}" if own else "")
        + ". Write def bot(view): at the left margin, and not under "
        'if __name__ == "__main__":, which a tournament does not run.'
    )


def error_reply(error: BaseException) -> dict[str, str]:
    """The reply that stands in for a move."""
    if isinstance(error, _Mistake):
        return {"kind": "illegal", "error": str(error)}
    trace = _chain(error, _MAX_CAUSES)[-MAX_TEXT:]
    kind, message = _explained(error, _frames_of(error))
    if error.__cause__:
        message += f", caused by {_said(error.__cause__)}"
    return {"kind": kind, "error": message, "traceback": trace}


def _chain(error: BaseException, causes: int) -> str:
    """Its traceback, after those of the errors that led to it, as Python prints them."""
    if isinstance(error, SyntaxError) and error.filename:
        error.filename = Path(error.filename).name
    ending = "".join(traceback.format_exception_only(error))[: 2 * _MAX_MESSAGE]
    own = _traceback(_frames_of(error), ending)
    earlier = error.__cause__ if error.__suppress_context__ else error.__context__
    if earlier is None or not causes:
        return own
    link = (
        "The above exception was the direct cause of the following exception:"
        if error.__cause__
        else "During handling of the above exception, another exception occurred:"
    )
    return f"{_chain(earlier, causes - 1)}\n\n{link}\n\n{own}"


def _frames_of(error: BaseException) -> list[traceback.FrameSummary]:
    return _own(traceback.extract_tb(error.__traceback__))


def _said(error: BaseException) -> str:
    return "".join(traceback.format_exception_only(error)).strip()[:_MAX_MESSAGE]


def whereabouts(frame: FrameType | None) -> str:
    return _traceback(_own(traceback.extract_stack(frame)), "It was stopped here.")


def _explained(error: BaseException, frames: list[traceback.FrameSummary]) -> tuple[str, str]:
    own = [frame for frame in frames if not frame.filename.startswith(_PACKAGE.name)]
    where = f" on line {own[-1].lineno} of {own[-1].filename}" if own else ""
    said = _said(error)
    if isinstance(error, SystemExit):
        return "exit", f"It called exit(){where}. A bot returns its move, and never quits."
    if isinstance(error, MemoryError):
        return "memory", f"It ran out of memory{where}. Look for a list that grows without end."
    # On Windows, input() raises this without a word.
    if isinstance(error, EOFError) and ("reading a line" in said or not error.args):
        return "error", f"It called input(){where}, but nobody is at the keyboard in a tournament."
    if "null bytes" in said or (isinstance(error, SyntaxError) and "utf-8" in said.lower()):
        return "error", "Python cannot read the file's letters. Save it again as UTF-8."
    if isinstance(error, SyntaxError) and error.lineno:
        return "error", f"Python cannot read line {error.lineno} of {error.filename}: {error.msg}."
    if isinstance(error, ModuleNotFoundError):
        return "error", (
            f"It imports {error.name}{where}, which is not installed here. "
            "If that is a file of your own, hand it in beside your bot."
        )
    if isinstance(error, TypeError) and not frames:
        return "error", f"bot must take one argument, as in def bot(view). Python said: {said}"
    return "error", f"It raised an error{where}. {said}"


def _own(frames: Iterable[traceback.FrameSummary]) -> list[traceback.FrameSummary]:
    """Without the calls that led to the entry, and without this machine's folders."""
    kept: list[traceback.FrameSummary] = []
    for frame in frames:
        path = Path(frame.filename)
        if path.parent == Path(__file__).parent:
            if path.name == "python_entry.py" and frame.name == "run":
                kept.clear()
        elif not frame.filename.startswith("<frozen") and path != _IMPORTLIB:
            is_ours = path.is_relative_to(_PACKAGE)
            frame.filename = path.relative_to(_PACKAGE.parent).as_posix() if is_ours else path.name
            kept.append(frame)
    return kept[-_MAX_FRAMES:]


def _traceback(frames: list[traceback.FrameSummary], ending: str) -> str:
    heading = ["Traceback (most recent call last):\n"] if frames else []
    return "".join([*heading, *traceback.format_list(frames), ending])[-MAX_TEXT:].rstrip()
