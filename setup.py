"""Compiles the hot modules with mypyc. Everything else about the package is in pyproject.toml."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

HOT_MODULES = [
    "ecs_game/core/bulk.py",
    "ecs_game/core/columns.py",
    "ecs_game/core/fields.py",
    "ecs_game/core/rows.py",
    "ecs_game/core/store.py",
    "ecs_game/core/ticking.py",
    "ecs_game/devtools/inspector/crowd.py",
    "ecs_game/geometry/advancement.py",
    "ecs_game/geometry/hulls.py",
    "ecs_game/geometry/ramps.py",
    "ecs_game/geometry/rounded.py",
    "ecs_game/geometry/trig.py",
    "ecs_game/graphics/appearances.py",
    "ecs_game/graphics/draw_list.py",
    "ecs_game/graphics/gpu/backend.py",
    "ecs_game/graphics/gpu/textures.py",
    "ecs_game/graphics/lens.py",
    "ecs_game/graphics/motion.py",
    "ecs_game/graphics/ordering.py",
    "ecs_game/graphics/software.py",
    "ecs_game/graphics/sprites.py",
    "ecs_game/graphics/tiles/layers.py",
    "ecs_game/graphics/tiles/painter.py",
    "ecs_game/graphics/viewport.py",
    "ecs_game/maps/paths/grid.py",
    "ecs_game/maps/paths/search.py",
    "ecs_game/maps/paths/steering.py",
    *sorted(path.as_posix() for path in Path("ecs_game/physics").rglob("[a-z]*.py") if path.name != "data.py"),
]

FLAGS = [  # for GCC and Clang
    "-ffp-contract=off",  # a fused multiply-add rounds differently from Python, and would change state hashes
    "-O2",  # with the inlining below it is as fast as -O3, and compiles in two thirds of the time
    "-g0",
    "-w",  # a newer compiler's warning must not cost the user the compiled path
    "-Wno-misleading-indentation",  # even when it is silent, this check takes over a minute on one large file
    "-fno-math-errno",  # changes no result, and makes a square root one instruction
    "--param=max-inline-insns-auto=200",  # error paths make mypyc's smallest functions look too large to inline
    "--param=inline-unit-growth=80",
]


class BuildAfresh(build):
    """setuptools packs all that earlier builds left, and an old extension would hide the source of its module."""

    def run(self) -> None:
        if "bdist_wheel" in sys.argv:  # in any other command the folder may be one that the user named
            shutil.rmtree(self.build_lib, ignore_errors=True)
        super().run()


class BuildAllOrNothing(build_ext):
    """Without a working compiler, leaves no extension behind, so that the same files run interpreted."""

    def run(self) -> None:
        self.parallel = os.cpu_count()  # each module also has a small extension of its own
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            print(f"ecs-game-framework will run interpreted, because compiling failed: {error}", file=sys.stderr)
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


def is_gcc() -> bool:
    """Clang also answers to `gcc` and `cc`."""
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    try:
        return b"Free Software Foundation" in subprocess.run([*compiler, "--version"], capture_output=True).stdout
    except OSError:
        return False


def mend_deallocators(source: Path) -> None:
    """Keep objects of `acyclic` classes out of Python's trashcan, which puts off freeing what is deeply nested.

    It links objects by their garbage collector's header. These have none, so mypyc 2.5's code corrupts the heap.
    """

    def mended(function: re.Match[str]) -> str:
        return function[0] if "PyObject_GC_UnTrack" in function[0] else re.sub(r"CPy_TRASHCAN_.*", "", function[0])

    deallocator = re.compile(r"^\w+_dealloc\(.*?^}", re.MULTILINE | re.DOTALL)
    source.write_text(deallocator.sub(mended, source.read_text(encoding="utf-8")), encoding="utf-8")


def add_hints(source: Path, for_gcc: bool) -> None:
    """Tell the C compiler what mypyc does not.

    Bounds checks pass. Without this hint each array access costs a jump, and a crowd or a pile over 5% more time.
    A module's top level and the wrappers by which Python calls a function are a third of the code, and not hot.
    """
    check = re.compile(r"((\w+) = \(uint64_t\)\w+ < \(uint64_t\)\w+;\s+if )\(\2\)")
    text = check.sub(r"\1(likely(\2))", source.read_text(encoding="utf-8"))
    wrapper = 'optimize("O1", "no-inline-functions")' if for_gcc else "cold"
    text = text.replace("\nPyObject *CPyPy_", f"\n__attribute__(({wrapper})) PyObject *CPyPy_")
    if for_gcc:
        text = re.sub(r"\n(?=char CPyDef_\w+___top_level__)", '\n__attribute__((optimize("O0"))) ', text)
    source.write_text(text, encoding="utf-8")


def compiled_modules() -> list[Extension]:
    if "bdist_wheel" not in sys.argv:  # an editable install must run the files being edited
        return []
    from mypyc.build import mypycify

    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    extensions = mypycify([*flags, *HOT_MODULES], group_name="ecs_game.hot")
    library = extensions[0]  # it holds the code, and the others only load it
    (source,) = (path for path in map(Path, library.sources) if path.name.startswith("__native"))
    mend_deallocators(source)
    if os.name != "nt":
        for_gcc = is_gcc()
        add_hints(source, for_gcc)
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *FLAGS]
        if for_gcc:  # it then optimises the one large file on all cores, as it links
            library.extra_compile_args += ["-flto=auto"]
            library.extra_link_args = [*library.extra_link_args, *FLAGS, "-flto=auto"]
    return extensions


setup(ext_modules=compiled_modules(), cmdclass={"build": BuildAfresh, "build_ext": BuildAllOrNothing})
