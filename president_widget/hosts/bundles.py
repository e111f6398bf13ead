"""The front end's scripts, which `js/build.js` writes to `static/`."""

from pathlib import Path


def bundle(name: str) -> str:
    return (Path(__file__).with_name("static") / f"{name}.js").read_text(encoding="utf-8")
