"""Rewrite the table of fields in rules.md from the declarations of the options."""

import re
from pathlib import Path

from president_widget.rules.options import DEFAULTS, OPTIONS

PAGE = Path(__file__).with_name("rules.md")
_TABLE = re.compile(r"(?<=<!-- fields -->\n).*(?=<!-- end of fields -->)", re.DOTALL)


def row(name: str) -> str:
    declared, default = OPTIONS[name], repr(DEFAULTS[name]).replace("'", '"')
    needs = "; ".join(need.text for need in declared.needs)
    meaning = f"{declared.meaning} Needs {needs}." if needs else declared.meaning
    return f"| `{name}` | `{default}` | {declared.values.accepts} | {meaning} |\n"


def with_fields(text: str) -> str:
    table = ""
    for group in dict.fromkeys(declared.group for declared in OPTIONS.values()):
        table += f"\n**{group}**\n\n| Field | Classic | Accepts | Meaning |\n|---|---|---|---|\n"
        table += "".join(row(name) for name in OPTIONS if OPTIONS[name].group == group)
    return _TABLE.sub(lambda _: f"{table}\n", text)


if __name__ == "__main__":
    PAGE.write_text(with_fields(PAGE.read_text("utf-8")), "utf-8")
