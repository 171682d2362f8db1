"""Holds today's headers and program to each release's headers and saved files."""

import json
import math
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
ASTAR = os.environ.get("ASTAR", str(ROOT / "build/astar"))
SAVED = HERE / "0.2.0/saved"

# Padding differs between platforms, so the cross compilers check too, where they are installed.
COMPILERS = ["cc", *filter(shutil.which, ["i686-linux-gnu-gcc", "x86_64-w64-mingw32-gcc"])]


def declarations(folder):
    """All the headers of a folder as one text, without comments."""
    seen = set()

    def read(name):
        if name in seen:
            return ""
        seen.add(name)
        text = re.sub(r"/\*.*?\*/", "", (folder / name).read_text(), flags=re.S)
        return re.sub(r'#include "astar/(.*?)"', lambda found: read(found[1]), text)

    return "".join(read(path.name) for path in sorted(folder.glob("*.h")))


def structs(text):
    """The names of each struct's fields, in order."""
    field = r"\(\*(\w+)\)\s*\(.*?\);|(\w+)(?:\[\w+\])*\s*[;,]"
    return {
        name: [callback or plain for callback, plain in re.findall(field, body, re.S)]
        for name, body in re.findall(r"\bstruct astar_(\w+)\s*\{(.*?)\}", text, re.S)
    }


def enumerators(text):
    bodies = re.findall(r"\benum \w+\s*\{(.*?)\}", text, re.S)
    return re.findall(r"\bASTAR_(\w+)", " ".join(bodies))


def broken_promises(today, releases, compiler="cc"):
    """Compiles today's declarations beside renamed copies of the releases', and compares them."""
    code = [today, "#define SIZE(type, field) sizeof(((type *)0)->field)"]

    def require(condition, complaint):
        code.append(f'_Static_assert({condition}, "BROKEN: {complaint}");')

    current = structs(today)
    # A struct that begins with its size may grow. The library copies that many bytes of it.
    sized = {name for name, fields in current.items() if fields[0] == "size"}
    unreleased = set(sized)
    for number, release in enumerate(releases):
        old, old_constant = f"v{number}_", f"V{number}_"
        code.append(release.replace("astar_", old).replace("ASTAR_", old_constant))
        for name in enumerators(release):
            require(f"(int)ASTAR_{name} == (int){old_constant}{name}", f"ASTAR_{name} changed")
        for name, fields in structs(release).items():
            now, then = f"astar_{name}", f"{old}{name}"
            for field in fields:
                same_place = f"offsetof({now}, {field}) == offsetof({then}, {field})"
                same_size = f"SIZE({now}, {field}) == SIZE({then}, {field})"
                require(f"{same_place} && {same_size}", f"{now}.{field} moved")
            added = [field for field in current[name] if field not in fields]
            if not added:
                unreleased.discard(name)
            for field in added if name in sized else []:
                require(
                    f"offsetof({now}, {field}) >= sizeof({then})",
                    f"{now}.{field} is in released padding",
                )
    # Without padding at its end, a struct is safe even before its release is copied here.
    for name in sorted(unreleased):
        now, last = f"astar_{name}", current[name][-1]
        require(
            f"offsetof({now}, {last}) + SIZE({now}, {last}) == sizeof({now})",
            f"{now} ends in padding",
        )
    done = subprocess.run(
        [compiler, "-std=c11", "-fsyntax-only", "-xc", "-"],
        input="\n".join(code),
        capture_output=True,
        text=True,
        check=False,
    )
    complaints = set(re.findall(r'error: .*"BROKEN: (.*?)"', done.stderr))
    return sorted(complaints) or ([done.stderr] if done.returncode else [])


class Headers(unittest.TestCase):
    def setUp(self):
        self.today = declarations(ROOT / "include/astar")
        self.releases = [declarations(folder) for folder in HERE.glob("*/include/astar")]

    def test_released_structs_and_constants_keep_their_layout(self):
        self.assertGreaterEqual(len(self.releases), 2)
        for compiler in COMPILERS:
            self.assertEqual(broken_promises(self.today, self.releases, compiler), [], compiler)

    def test_the_check_sees_each_kind_of_break(self):
        def header(fields, constants="ASTAR_A, ASTAR_B"):
            return f"""#include <stddef.h>
                typedef enum astar_kind {{ {constants} }} astar_kind;
                typedef struct astar_job {{ size_t size; {fields} }} astar_job;\n"""

        released = [header("char a;")]
        for today, releases, wanted in (
            (header("char a;"), released, None),
            (header("char a; void *b;"), released, None),
            (header("char a; char b; void *c;"), released, "astar_job.b is in released padding"),
            (header("char a; void *b; char c;"), released, "astar_job ends in padding"),
            (header("char a;"), [], "astar_job ends in padding"),
            (header("short a;"), released, "astar_job.a moved"),
            (header("char a;", "ASTAR_A, ASTAR_C, ASTAR_B"), released, "ASTAR_B changed"),
        ):
            self.assertEqual(broken_promises(today, releases), [wanted] if wanted else [])


def astar(*arguments):
    return subprocess.run([ASTAR, *arguments], capture_output=True, text=True, check=True).stdout


def costs(text):
    """The rows of a CSV text, with 0 for each wall."""
    rows = [line.split(",") for line in text.splitlines() if line != "costs"]
    return [[float(cell) if 0 < float(cell) < math.inf else 0 for cell in row] for row in rows]


class SavedFiles(unittest.TestCase):
    """Release 0.2.0 saved one map, its field and the field's next steps, each in four formats."""

    def test_every_value_opens(self):
        for name in ("map", "field", "next"):
            wanted = costs((SAVED / f"{name}.csv").read_text())
            for extension in ("csv", "npy", "asc", "tif"):
                path = SAVED / f"{name}.{extension}"
                opened = costs(astar("map", "--map", path, "--cells", "costs", "--format", "csv"))
                self.assertEqual([len(row) for row in opened], [5] * 4, path)
                for got, value in zip(sum(opened, []), sum(wanted, [])):
                    self.assertAlmostEqual(got, value, delta=value * 2e-7, msg=path)

    def test_a_map_needs_no_options_and_keeps_its_place(self):
        for extension, start, goal, cell_length in (
            ("csv", "0,0", "4,0", 1),
            ("npy", "0,0", "4,0", 1),
            ("asc", "500015,4100105", "500135,4100105", 30),
            ("tif", "500015,4100105", "500135,4100105", 30),
        ):
            path = SAVED / f"map.{extension}"
            found = astar("--map", path, "--from", start, "--to", goal, "--format", "json")
            self.assertAlmostEqual(json.loads(found)["cost"] / cell_length, 582.042427 / 30, 5)
