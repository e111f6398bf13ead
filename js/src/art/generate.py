"""Write generated.ts, the front end's copy of the card art. Any bare python3 can run this."""

import json
import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[2] / "president_widget" / "render"))
art = import_module("art")

exports = {
    "defs": art.shape_defs(),
    "frame": art.FRAME,
    "suitMark": art.SUIT_MARK,
    "faces: Record<string, [string, string]>": art.FACES,
    "paints: Record<string, string>": art.PAINTS,
}
lines = [f"export const {name} = {json.dumps(value)};\n" for name, value in exports.items()]
(HERE / "generated.ts").write_text(
    "// Generated from president_widget/render/art. Do not edit.\n" + "".join(lines),
    encoding="utf-8",
)
