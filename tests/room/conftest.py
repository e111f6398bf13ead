"""Rooms and phones that close when their test ends."""

from contextlib import ExitStack, closing

import pytest

from president_widget import Room
from tests.room.devices import Phone


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def open_room(opened):
    def open_one(*arguments, **options):
        return opened.enter_context(Room(*arguments, **{"pace": 0, "window": 0.01} | options))

    return open_one


@pytest.fixture
def phone(opened):
    """Opens a link. With a name, it joins."""

    def open_one(link, name=None, **place):
        device = opened.enter_context(closing(Phone(link)))
        device.until(lambda _: device.room)
        if name:
            device.link = f"{link.partition('#')[0]}#{device.do('join', name=name, **place)}"
        return device

    return open_one
