"""Every function of the public headers is called by a C test."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def code_of(paths):
    """The text of some C files, without their comments and strings."""
    text = "\n".join(path.read_text() for path in paths)
    return re.sub(r"""/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", "", text, flags=re.S)


class PublicFunctions(unittest.TestCase):
    maxDiff = None

    def test_each_is_called_by_a_c_test(self):
        headers = code_of(ROOT.glob("include/astar/*.h"))
        declared = set(re.findall(r"^ASTAR_API [^;(]*\b(astar_\w+)\(", headers, re.M))
        tests = code_of([*ROOT.glob("tests/**/test_*.c"), *ROOT.glob("tests/support/*.c")])
        self.assertIn("astar_find", declared)
        self.assertEqual(sorted(declared - set(re.findall(r"\bastar_\w+", tests))), [])
