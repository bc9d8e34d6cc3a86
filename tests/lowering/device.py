"""Compiles cases against a runtime, to gfx90a IR and assembly, and has each kernel judged."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import NamedTemporaryFile

from tests.fixtures.builds import HIPCC, NEW_CLANG, assembly_of
from tests.fixtures.process import complaint, execute
from tests.lowering.judge import judge
from tests.lowering.matrix import Case, source_of

# Clang 19 still declares the functions that NEW_CLANG has to define.
CLANG_19 = ["clang++-19", *(flag for flag in NEW_CLANG[1:] if "__llvm_amdgcn" not in flag)]
COMPILERS = {"hipcc": HIPCC, "clang 19": CLANG_19, "clang 22": NEW_CLANG}
FUNCTION = re.compile(r"^define [^@\n]*@(\w+)\((.*?)^}", re.MULTILINE | re.DOTALL)
ASSEMBLY = re.compile(r"^(\w+):(.*?)^\.Lfunc_end", re.MULTILINE | re.DOTALL)


def fence_library(compiler: list[str]) -> list[str]:
    """HIP's __threadfence calls into a device library, which hipcc alone finds for itself."""
    if compiler == HIPCC:
        return []
    plan = execute([*HIPCC, "--offload-arch=gfx90a", "-###", "-c", "-xhip", "/dev/null"], Path("/"))
    libraries = re.findall(r'"([^"]+/hip\.bc)"', plan.stderr)[:1]
    return [
        word
        for path in libraries
        for word in ("-Xclang", "-mlink-builtin-bitcode", "-Xclang", path)
    ]


def check_cases(
    cases: Sequence[Case], compiler: list[str], portable: bool, runtime: Path
) -> Iterator[str]:
    front_end = [*compiler, "--offload-arch=gfx90a", "--cuda-device-only", "-std=c++17", "-O2"]
    front_end += ["-DCU2HIP_PORTABLE", *fence_library(compiler)] if portable else []
    front_end += ["-w", "-I.", "-S", "-emit-llvm", "-x", "hip", "-o", "-"]
    with NamedTemporaryFile("w", suffix=".hip") as source:
        source.write(source_of(cases))
        source.flush()
        ir = execute([*front_end, source.name], runtime)
    assembly = assembly_of(ir, compiler[0])
    if assembly.returncode:
        yield f"does not compile: {complaint(assembly)}"
        return
    bodies, codes = dict(FUNCTION.findall(ir.stdout)), dict(ASSEMBLY.findall(assembly.stdout))
    for case in cases:
        for fault in judge(case, bodies.get(case.kernel, ""), codes.get(case.kernel, ""), portable):
            yield f"{case.kernel}: {fault}"
