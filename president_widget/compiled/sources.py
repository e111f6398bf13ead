"""Tell whether the module's sources have been edited since it was built."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

MODULE = Path(__file__).with_name("engine.wasm")
LAYOUT = Path(__file__).with_name("layout.json")
# The checkout, or the folder that the package is installed in.
ROOT = Path(__file__).parents[2]


def hashes(names: Iterable[str]) -> dict[str, str]:
    return {name: _hash(ROOT / name) for name in sorted(names)}


def edited(built_from: dict[str, str]) -> list[str]:
    """The files that have changed since. Only a checkout has those of the build itself."""
    names = {name for name in built_from if not name.startswith("tools/")}
    if (ROOT / "tools" / "engine" / "exports").exists():
        build = (ROOT / "tools" / "engine").rglob("*.py")
        names = {*built_from, *(path.relative_to(ROOT).as_posix() for path in build)}
    return [name for name, found in hashes(names).items() if found != built_from.get(name)]


def _hash(path: Path) -> str:
    text = path.read_bytes().replace(b"\r\n", b"\n") if path.exists() else b""
    return sha256(text).hexdigest()[:16]
