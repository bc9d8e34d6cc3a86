"""Builds each self-checking fixture for an NVIDIA GPU: as CUDA, and translated onto HIP's
NVIDIA platform. The output folder stands alone, so that it can be copied to the GPU's machine.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tests.fixtures.driver import Skipped, absolute, for_each, make_parser, parse_options
from tests.fixtures.fixture import FIXTURES, Fixture, name_of
from tests.fixtures.process import complaint, execute
from tests.fixtures.runs import runs_elsewhere
from tests.fixtures.translation import OUT, SOURCE, Translator
from tests.fixtures.trees import build_key

# What nvcc's own toolkit provides on HIP's NVIDIA platform.
NEEDS_MET = {"cuda", "rocthrust"}
HIP_MAJOR = 5
BENCHMARK = FIXTURES.with_name("benchmarks") / "atomics"


class Variant(NamedTuple):
    name: str
    tree: str
    flags: list[str]


def variants_of(fixture: Fixture, hip_include: Path) -> list[Variant]:
    hip = ["-D__HIP_PLATFORM_NVIDIA__", "-Icu2hip/include", f"-I{hip_include}"]
    translated = [Variant("hip", OUT, hip), Variant("portable", OUT, [*hip, "-DCU2HIP_PORTABLE"])]
    return [Variant("cuda", SOURCE, []), *translated] if fixture.nvcc else translated


def nvcc_command(options: argparse.Namespace, fixture: Fixture, flags: list[str]) -> list[str]:
    standard = [] if any(f.startswith("-std=") for f in fixture.flags + flags) else ["-std=c++17"]
    # -arch=sm_N embeds PTX as well, which newer GPUs compile when the program loads.
    command = [str(options.nvcc), f"-arch={options.arch}", "-O2", "-w", "--extended-lambda"]
    command += [*standard, *fixture.flags, *fixture.nvcc_flags, *flags, "-x", "cu", *fixture.units]
    return [*command, "--cudart=shared", "-Xlinker=--strip-all,--as-needed", "-lcuda"]


def build(command: list[str], tree: Path, program: Path) -> Iterator[str]:
    key, stamp = build_key(tree, command), program.with_suffix(".key")
    if program.exists() and stamp.exists() and stamp.read_text() == key:
        return
    program.parent.mkdir(parents=True, exist_ok=True)
    program.unlink(missing_ok=True)
    # The stamp stays if the build fails, and run.sh then reports the program as missing.
    stamp.write_text(key)
    if (result := execute([*command, "-o", program], tree)).returncode:
        yield f"{program.name}: {complaint(result)}"


def write_runs(runs: list[tuple[str, ...]], folder: Path) -> None:
    """One file for each run, with an argument on each line."""
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob("*.arguments"):
        stale.unlink()
    for number, arguments in enumerate(runs, 1):
        (folder / f"{number}.arguments").write_text("".join(f"{word}\n" for word in arguments))


def build_fixture(options: argparse.Namespace, fixture: Fixture) -> Iterator[str]:
    succeeding = (run for run in runs_elsewhere(fixture.runs) if not run.exit)
    runs = list(dict.fromkeys(tuple(run.arguments) for run in succeeding))
    if not (fixture.is_run and fixture.gpu and runs):
        raise Skipped("not a program to run")
    if fixture.hip > HIP_MAJOR:
        raise Skipped(f"needs HIP {fixture.hip}")
    if absent := set(fixture.requirements) - NEEDS_MET:
        raise Skipped(f"needs {', '.join(sorted(absent))}")
    name = name_of(fixture.folder).replace("/", ".")
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        yield from Translator(options.tool, options.cuda_path).translate(fixture, scratch)
        for index, configuration in enumerate(fixture.configurations):
            folder = options.output / (f"{name}.{index + 1}" if index else name)
            write_runs(runs, folder)
            for variant in variants_of(fixture, options.hip_include):
                command = nvcc_command(options, fixture, [*configuration, *variant.flags])
                yield from build(command, scratch / variant.tree, folder / variant.name)
    if fixture.folder == BENCHMARK:
        shutil.copy(BENCHMARK / "compare.sh", options.output / name)


def copy_support_files(nvcc: Path, output: Path) -> None:
    """Raises FileNotFoundError if nvcc's toolkit has no shared CUDA runtime."""
    toolkit = nvcc.resolve().parents[1]
    libraries = [path for path in toolkit.glob("lib*/libcudart.so.*") if len(path.suffixes) == 2]
    if not libraries:
        raise FileNotFoundError(f"there is no libcudart.so.N in {toolkit}/lib*")
    output.mkdir(parents=True, exist_ok=True)
    for file in (libraries[0], Path(__file__).with_name("run.sh")):
        shutil.copy(file, output)


def isolate_hip(include: Path, output: Path) -> Path:
    """A folder beside the output with hip/ alone: `include` may hold another system's libc."""
    if not (include / "hip/hip_version.h").exists():
        raise FileNotFoundError(f"HIP's headers are not in {include}/hip")
    isolated = output.with_name(f"{output.name}-include") / build_key(include / "hip", ())[:16]
    if not isolated.exists():
        shutil.copytree(include / "hip", isolated / "hip")
    return isolated


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--nvcc", type=lambda n: absolute(shutil.which(n) or n), required=True)
    parser.add_argument("--hip-include", type=absolute, required=True, help="holds hip/")
    parser.add_argument("--arch", default="sm_80")
    parser.add_argument("--output", type=absolute, required=True)
    options = parse_options(parser)
    if not options.names:
        options.folders.append(BENCHMARK)
    try:
        copy_support_files(options.nvcc, options.output)
        options.hip_include = isolate_hip(options.hip_include, options.output)
    except OSError as error:
        parser.error(str(error))
    return for_each(options, partial(build_fixture, options))


if __name__ == "__main__":
    sys.exit(main())
