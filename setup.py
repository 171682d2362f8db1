"""Builds the Python package's extension, with the library's sources inside it."""

import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# As in cmake/settings.cmake: without one of these, its kind of file is refused.
OPTIONAL = {
    "PNG": ("png.h", "png"),
    "YAML": ("yaml.h", "yaml"),
    "JPEG": ("jpeglib.h", "jpeg"),
    "STB": ("stb/stb_image.h", "stb"),
}
FLAGS = "-std=c11 -O3 -g0 -fno-wrapv -fvisibility=hidden -fno-fast-math -fno-math-errno -fno-trapping-math -ffp-contract=off"


def is_installed(header: str, library: str, *more_flags: str) -> bool:
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    flags = shlex.split(f"{os.environ.get('CFLAGS', '')} {os.environ.get('LDFLAGS', '')}")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "try.c").write_text(
            f"#include <stdio.h>\n#include <{header}>\nint main(void) {{}}\n"
        )
        command = [*compiler, *flags, *more_flags, "try.c", f"-l{library}"]
        return subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode == 0


def gdal_flags(option: str) -> list[str]:
    if not shutil.which("gdal-config"):
        return []
    return shlex.split(subprocess.check_output(["gdal-config", option], text=True))


class BuildExtensions(build_ext):  # type: ignore[misc]
    """The GDAL module is a plain shared library. The extension loads it from beside itself."""

    def get_ext_filename(self, name: str) -> str:
        is_module = name.endswith("astar_gdal")
        return f"{name.replace('.', os.sep)}.so" if is_module else super().get_ext_filename(name)


gdal = Extension(
    "astar_grid.astar_gdal",
    sorted(map(str, Path("src/files/gdal").glob("*.c"))),
    include_dirs=["include", "src"],
    define_macros=[("_GNU_SOURCE", "1"), ("NDEBUG", "1")],
    libraries=["gdal", "proj", "m"],
    extra_compile_args=[*FLAGS.split(), *gdal_flags("--cflags")],
    extra_link_args=gdal_flags("--libs"),
)
has_gdal = os.name == "posix" and is_installed(
    "gdal.h", "gdal", *gdal_flags("--cflags"), *gdal_flags("--libs")
)
found = {name: each[1] for name, each in OPTIONAL.items() if is_installed(*each)}
if has_gdal:
    found["GDAL"] = "dl"
LEFT_OUT = {"cli", "encoders", "gdal"}
sources = [path for path in Path("src").rglob("*.c") if LEFT_OUT.isdisjoint(path.parts)]
core = Extension(
    "astar_grid._core",
    sorted(map(str, [*sources, *Path("python/core").glob("*.c")])),
    include_dirs=["include", "src"],
    define_macros=[
        ("_POSIX_C_SOURCE", "200809L"),
        ("NDEBUG", "1"),
        *((f"HAVE_{name}", "1") for name in found),
    ],
    libraries=["m", *found.values()],
    extra_compile_args=FLAGS.split(),
)
(version,) = re.findall(r'ASTAR_VERSION "(.+)"', Path("include/astar/status.h").read_text())
setup(
    version=version,
    ext_modules=[core, gdal] if has_gdal else [core],
    cmdclass={"build_ext": BuildExtensions},
)
