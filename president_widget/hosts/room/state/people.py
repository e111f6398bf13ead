"""The people of a room, their names, and the tokens that open their seats."""

from __future__ import annotations

import re
import secrets
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from .... import checks
from ....errors import PresidentError
from ....storage.entries import new_id

MAX_NAME = 20
# Controls that turn the direction of writing would also turn the sentence around a name.
_TURNS_TEXT = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
_TOKEN = re.compile(r"[\w-]{22,64}", re.ASCII)


def new_token() -> str:
    return secrets.token_urlsafe(16)


def is_token(value: object) -> bool:
    return isinstance(value, str) and bool(_TOKEN.fullmatch(value))


@dataclass(eq=False, repr=False)
class Person:
    """Somebody who has come, or for whom a seat is kept."""

    name: str
    # False for a name such as "Player 2", which nobody chose.
    is_named: bool = True
    has_come: bool = False
    # It opens their seat, for as long as they have one.
    token: str = field(default_factory=new_token)
    id: str = field(default_factory=new_id)


class People:
    """Everyone who has a seat or has played. No two have the same name."""

    def __init__(self) -> None:
        self._by_name: dict[str, Person] = {}

    def __iter__(self) -> Iterator[Person]:
        return iter(self._by_name.values())

    def named(self, name: str) -> Person | None:
        return self._by_name.get(folded(name))

    def unused(self, name: str) -> str:
        """This name or, if a person has it, this name with a number."""
        numbered = (f"{name[: checks.MAX_NAME - 5]} {n}" for n in count(2))
        return next(n for n in numbered if not self.named(n)) if self.named(name) else name

    def add(self, person: Person) -> Person:
        person.name = self.unused(person.name)
        self._by_name[folded(person.name)] = person
        return person

    def expect(self, name: str | None, number: int) -> Person:
        """Add somebody for an empty seat. Without a name, they get the seat's `number`."""
        unnamed = (n for each in count(number) if not self.named(n := f"Player {each}"))
        return self.add(Person(name or next(unnamed), is_named=name is not None))

    def rename(self, person: Person, name: str) -> None:
        if self.named(name) not in (None, person):
            raise name_taken(name)
        del self._by_name[folded(person.name)]
        person.name, person.is_named = name, True
        self.add(person)

    def keep_only(self, people: Iterable[object]) -> None:
        kept = set(people)
        self._by_name = {name: each for name, each in self._by_name.items() if each in kept}


def folded(name: str) -> str:
    """The same for all the ways to type one name."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def name_taken(name: str) -> PresidentError:
    return PresidentError(f"Somebody here is called {name} already. Pick another name.")


def checked_name(name: object) -> str:
    """A name as somebody typed it on a phone."""
    if not isinstance(name, str):
        checks.refuse("A name", "text", name)
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    is_plain = all(
        unicodedata.category(letter) not in ("Cc", "Cs")
        and unicodedata.bidirectional(letter) not in _TURNS_TEXT
        for letter in name
    )
    if not is_plain or len(name) > MAX_NAME or not any(map(str.isprintable, name)):
        raise PresidentError(f"Give a name of 1 to {MAX_NAME} letters.")
    if folded(name) == "you":
        raise PresidentError("Everyone is “You” on their own screen. Pick another name.")
    return name
