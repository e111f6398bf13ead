"""Compile `exports` to one WebAssembly module, and write the layout of its records beside it."""

import json
import re
import subprocess
import sys
from collections.abc import Callable
from importlib import import_module
from inspect import signature
from pathlib import Path
from pkgutil import iter_modules
from tempfile import TemporaryDirectory
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np

from president_widget.compiled import sources

from . import exports, record_types, sharing
from .machine import OPTIONS
from .shortcuts import take_shortcuts, with_promises

# Not relaxed SIMD, whose results differ between processors.
_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint"
_ONLY_UNROLL_WHOLE_LOOPS = (
    *("-unroll-runtime=false", "-unroll-allow-partial=false"),
    *("-unroll-max-upperbound=0", "-unroll-allow-peeling=false"),
)
_STACK = 1 << 20


def main() -> None:
    take_shortcuts()
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple("wasm32-unknown-unknown").create_target_machine(
        features=_FEATURES, opt=3, codemodel="small"
    )
    names = [each.name for each in iter_modules(exports.__path__)]
    files = {name: import_module(f"{exports.__name__}.{name}") for name in names}
    functions = [getattr(file, name) for name, file in files.items()]
    own = {name: fields for file in files.values() for name, fields in file.RECORDS.items()}
    kinds = record_types.SHARED | {
        name: np.dtype(fields, align=True) for name, fields in own.items()
    }
    built_from = sharing.share(functions)
    whole, *others = (_code_of(function, kinds, machine) for function in functions)
    for other in others:
        whole.link_in(other)
    for thing in (*whole.functions, *whole.global_variables):
        if not thing.is_declaration and thing.name not in names:
            thing.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    # Longer code runs out of registers, and vectors of two numbers cost more than they save.
    tuning.loop_interleaving = tuning.loop_vectorization = tuning.slp_vectorization = False
    for option in _ONLY_UNROLL_WHOLE_LOOPS:
        llvm.set_option("", option)
    for function in whole.functions:
        if sharing.is_kept_apart(function.name):
            function.add_function_attribute("noinline")
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(whole, passes)
    _link(machine.emit_object(whole), names)
    layout = {
        "functions": {each.__name__: list(signature(each).parameters) for each in functions},
        "records": record_types.layout(kinds),
        "sources": sources.hashes(built_from),
    }
    sources.LAYOUT.write_text(json.dumps(layout, indent=1) + "\n", newline="\n")
    print(f"Wrote {sources.MODULE.name}: {sources.MODULE.stat().st_size:,} bytes")


def _code_of(
    export: Callable[..., int], kinds: dict[str, Any], machine: llvm.TargetMachine
) -> llvm.ModuleRef:
    """numba's code for a function and all that it calls, with a plain entry that traps on error."""
    parameters = list(signature(export).parameters)
    types = [numba.from_dtype(kinds[name]) for name in parameters]
    options = {**OPTIONS, "no_cpython_wrapper": True}
    compiled = numba.njit(numba.int64(*types), **options)(export)
    [result] = compiled.overloads.values()
    code = re.sub(r"(?m)^target (datalayout|triple) = .*$", "", result.library.get_llvm_str())
    addresses = ", ".join(f"ptr noalias %{name}" for name in parameters)
    # numba's functions give a status, and take places for their result and their exception first.
    code += f"""
        define i32 @{export.__name__}({addresses}) {{
            %result = alloca i64
            %error = alloca ptr
            %status = call i32 @"{result.fndesc.mangled_name}"(ptr %result, ptr %error, {addresses})
            %is_well = icmp eq i32 %status, 0
            br i1 %is_well, label %well, label %failed
        well:
            %wide = load i64, ptr %result
            %narrow = trunc i64 %wide to i32
            ret i32 %narrow
        failed:
            call void @llvm.trap()
            unreachable
        }}"""
    module = llvm.parse_assembly(with_promises(code))
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    return module


def _link(code: bytes, names: list[str]) -> None:
    """The module imports nothing, so a call of anything outside it fails here."""
    with TemporaryDirectory() as folder:
        (source := Path(folder, "engine.o")).write_bytes(code)
        flags = ["--no-entry", "--strip-all", "--stack-first", "-z", f"stack-size={_STACK}"]
        flags += [f"--export={name}" for name in (*names, "__heap_base")]
        linker = [sys.executable, "-m", "ziglang", "wasm-ld"]
        subprocess.run([*linker, *flags, source, "-o", sources.MODULE], check=True)
    sources.MODULE.chmod(0o644)
