"""Write src/protocol.ts from the types in table/protocol/. Any bare python3 can run this."""

import ast
import json
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

HERE = Path(__file__).resolve().parent
FILES = sorted((HERE.parent / "president_widget" / "table" / "protocol").glob("*.py"))
SOURCE = "\n".join(file.read_text("utf-8") for file in FILES)
BUILT_IN = {
    "str": "string",
    "int": "number",
    "float": "number",
    "bool": "boolean",
    "object": "unknown",
}


def type_of(node: ast.expr) -> str:
    match node:
        case ast.Name(name):
            return BUILT_IN.get(name, name)
        case ast.Constant(None):
            return "null"
        case ast.Constant(str(quoted)):
            return type_of(ast.parse(quoted, mode="eval").body)
        case ast.BinOp(left, ast.BitOr(), right):
            return f"{type_of(left)} | {type_of(right)}"
        case ast.Subscript(ast.Name("list"), item):
            return f"Array<{type_of(item)}>"
        case ast.Subscript(ast.Name("dict"), ast.Tuple([key, value])):
            return f"Record<{type_of(key)}, {type_of(value)}>"
        case ast.Subscript(ast.Name("Literal"), values):
            items = values.elts if isinstance(values, ast.Tuple) else [values]
            return " | ".join(json.dumps(ast.literal_eval(item)) for item in items)
    raise unsupported(node)


def unsupported(node: ast.expr | ast.stmt) -> SystemExit:
    return SystemExit(f"table/protocol: no TypeScript for {ast.unparse(node)}")


def comment(node: ast.expr | ast.stmt, indent: str = "") -> str:
    """A class's docstring, or else the comment just above a node."""
    above = reversed([line.strip() for line in SOURCE.splitlines()[: node.lineno - 1]])
    lines = [line[2:] for line in takewhile(lambda line: line.startswith("# "), above)]
    text = ast.get_docstring(node) if isinstance(node, ast.ClassDef) else " ".join(lines[::-1])
    return f"{indent}/** {text} */\n" if text else ""


def field(name: str, annotation: ast.expr) -> str:
    match annotation:
        case ast.Subscript(ast.Name("NotRequired"), inner):
            return field(f"{name}?", inner)
    return f"{comment(annotation, '  ')}  {name}: {type_of(annotation)};\n"


def declarations(module: ast.Module) -> Iterator[str]:
    for node in module.body:
        match node:
            case ast.AnnAssign(ast.Name(name), ast.Name("TypeAlias"), ast.expr() as value):
                yield f"{comment(node)}export type {name} = {type_of(value)};\n"
            case ast.ClassDef(name, [ast.Name(base)]):
                keys = [line for line in node.body if isinstance(line, ast.AnnAssign)]
                body = "".join(field(ast.unparse(key.target), key.annotation) for key in keys)
                extends = "" if base == "TypedDict" else f" extends {base}"
                yield f"{comment(node)}export interface {name}{extends} {{\n{body}}}\n"
            case ast.Assign([ast.Name(name)], ast.Call(args=[_, ast.Dict(names, types)])):
                body = "".join(map(field, (ast.unparse(key) for key in names if key), types))
                yield f"{comment(node)}export interface {name} {{\n{body}}}\n"
            case ast.Expr() | ast.ImportFrom():
                pass
            case _:
                raise unsupported(node)


HEADER = "// Generated from president_widget/table/protocol/. Do not edit.\n"
(HERE / "src" / "protocol.ts").write_text(
    "\n".join([HEADER, *declarations(ast.parse(SOURCE))]), encoding="utf-8"
)
