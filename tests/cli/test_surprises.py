"""Nothing is misread, ignored or lost without a word."""

import json
import signal
import subprocess

from PIL import Image
from support import ASTAR, MAPS, Case, csv_rows, without_times


class Queries(Case):
    def ends(self, text, options="--map empty"):
        return [(each["from_x"], each["to_x"]) for each in self.results(f"batch - {options}", text)]

    def test_a_name_column_may_hold_anything(self):
        text = 'x1,y1,x2,y2,name\n0,0,3,3,dock; left\n1,0,4,3,"two\n5,5,6,6,lines"\n'
        self.assertEqual(self.ends(text), [(0, 3), (1, 4)])

    def test_headers(self):
        self.assertEqual(self.ends("#,x1,y1,x2,y2\n7,0,1,2,3\n"), [(0, 2)])
        self.assertSays(
            "batch - --map empty", "x1,y1,x2,y2", stdin="r1,c1,r2,c2\n0,1,2,3\n", status=0
        )
        self.assertSays("batch - --map empty", "line 1", stdin='{"from": [0, 0], "to": [1, 1]}\n')

    def test_our_own_csv_keeps_its_units(self):
        office = f"--map {MAPS}/office.yaml"
        rows = self.astar(f"batch - {office} --units cells --format csv", "10,10,20,10\n").stdout
        self.assertEqual(self.ends(rows, office), [(1.05, 2.05)])


class Options(Case):
    def test_an_option_without_effect_gets_a_note(self):
        rooms = f"--map {MAPS}/rooms.txt"
        for arguments, option in (
            ("--map rooms --terrain S=3", "--terrain"),
            (f"--map {MAPS}/office.yaml --terrain S=3", "--terrain"),
            (f"{rooms} --cells costs", "--cells"),
            (f"{rooms} --unknown free", "--unknown"),
            (f"{rooms} --threshold 9", "--threshold"),
            ("--map rooms --density 0.1", "--density"),
            ("compare --map rooms --algo bfs,dijkstra --weight 2", "--weight"),
            ("--map rooms --algo greedy --ties fastest", "--ties"),
            ("compare --summary", "--summary"),
            (f"batch {MAPS}/rooms.map.scen --summary --paths", "--paths"),
            (f"batch {MAPS}/rooms.map.scen --check --terrain S=3", "--terrain"),
        ):
            self.assertSays(arguments, option, status=0)

    def test_a_repeat_that_overrides_gets_a_note(self):
        for option, first, last in (
            ("--neighbours", "4", "8"),
            ("--ties", "first", "last"),
            ("--algo", "bfs", "jps"),
            ("--size", "30", "40"),
            ("--radius", "0.2", "0.1"),
            ("--to", "1,1", "2,2"),
            ("--image", "a.svg", "b.svg"),
        ):
            twice = f"--map rooms {option} {first} {option} {last}"
            self.assertSays(twice, f"{option} is given twice", status=0)
            results = [self.result(each) for each in (twice, f"--map rooms {option} {last}")]
            self.assertEqual(*without_times(results))

    def test_a_repeat_that_adds_or_changes_nothing_gets_none(self):
        for arguments in (
            "--map rooms --via 1,1 --via 2,2 --keep-out 3,3,3,3 --keep-out 4,4,4,4",
            "--map rooms --smooth --smooth --size 30 --size 30",
            "compare --map rooms --map empty --algo bfs --algo jps",
        ):
            self.assertEqual(self.astar(arguments).stderr, "")

    def test_explored_is_not_said_to_have_no_effect(self):
        done = self.astar("--map rooms --explored --format json")
        self.assertFields(json.loads(done.stdout), ties="goal", expanded=130)
        self.assertIn("still watched", done.stderr)
        self.assertNotIn("no effect", done.stderr)

    def test_help_lists_only_statuses_that_are_given(self):
        for command in ("map", "view"):
            self.assertNotIn("no path", self.astar(f"{command} --help").stdout)


class Output(Case):
    def test_a_picture_survives_closed_streams(self):
        for tail in ("| head -c 1", ">&-", "2>&- --to 0,0 --to 1,1", "<&- >&- 2>&-"):
            self.shell(
                f"rm -f a.png; astar --map rooms --size 400 --format map --image a.png {tail} || true"
            )
            with Image.open(self.folder / "a.png") as picture:
                picture.verify()

    def test_a_trace_has_standard_output_to_itself(self):
        for more in ("-", "/dev/stdout", "- --explain", "- --format csv"):
            done = self.astar(f"--map rooms --trace {more}")
            kinds = [row["kind"] for row in csv_rows(done.stdout)]
            self.assertEqual((set(kinds), kinds.count("expanded")), ({"opened", "expanded"}, 130))
            self.assertIn("30.970563", done.stderr)

    def test_a_log_is_appended_to(self):
        self.write("log", "before\n")
        self.shell("astar --map rooms --trace /dev/stderr 2>> log")
        self.assertTrue((self.folder / "log").read_text().startswith("before\norder,kind"))

    def test_no_output_replaces_an_input(self):
        self.write("p.csv", "1,1\n")
        (self.folder / "link.csv").hardlink_to(self.folder / "p.csv")
        Image.new("L", (20, 20), 255).save(self.folder / "m.png")
        self.write("m.yaml", (MAPS / "office.yaml").read_text().replace("office.pgm", "m.png"))
        before = {name: (self.folder / name).read_bytes() for name in self.files()}
        for arguments in (
            "field --map rooms --from @p.csv --output p.csv",
            "field --map rooms --to @link.csv --output ./p.csv",
            "field --map rooms --from @- --output p.csv < p.csv",
            "--map rooms --via @p.csv --trace p.csv",
            "--map rooms --keep-out m.png --image m.png",
            "--map rooms --keep-out m.png --trace m.png",
            "--map m.yaml --image m.png",
            "--map rooms --keep-out m.yaml --image m.png",
            "compare --map rooms --map m.png --image m.png",
        ):
            self.assertIn("not lost", self.shell(f"astar {arguments}", status=2).stderr)
        self.assertEqual({name: (self.folder / name).read_bytes() for name in self.files()}, before)

    def test_a_batch_does_not_read_its_own_output(self):
        self.write("q", "0,0,1,1\n")
        self.shell("astar batch q --map rooms >> q", status=2)
        self.assertEqual((self.folder / "q").read_text(), "0,0,1,1\n")

    def test_an_interrupt_leaves_whole_rows(self):
        queries = self.write("q", "0,0,199,199\n" * 20000)
        command = [
            ASTAR,
            "batch",
            queries,
            "--map",
            "maze",
            "--size",
            "200",
            "--paths",
            "--format",
            "json",
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as running:
            first = running.stdout.read(200000)
            running.send_signal(signal.SIGINT)
            rows = (first + running.stdout.read()).splitlines()
        self.assertEqual(running.returncode, -signal.SIGINT)
        self.assertEqual(json.loads(rows[-1])["id"], len(rows) - 1)


class RosMaps(Case):
    def test_yaml_as_savers_write_it(self):
        self.write("a.pgm", "P2 2 1 255 0 0")
        keys = {
            "image": "a.pgm",
            "resolution": 1,
            "origin": [0, 0, 0],
            "negate": 1,
            "occupied_thresh": 0.65,
            "free_thresh": 0.2,
        }
        plain = "".join(f"{key}: {value}\n" for key, value in keys.items())
        for text in (
            plain.replace("negate: 1", "negate: yes"),
            f"%YAML:1.0\n{plain}",
            json.dumps(keys, separators=(",", ":")),
        ):
            self.write("a.yaml", text)
            self.assertFields(self.result("--map a.yaml"), cost=1.0, units="metres")
        for yaw, word in (("-nan", "yaw"), ("0.5", "Nav2")):
            self.write("a.yaml", plain.replace("0, 0]", f"0, {yaw}]"))
            self.assertSays("--map a.yaml", word, status=0)
        self.write("a.yaml", plain.encode() + b"note: caf\xe9\n")
        self.assertSays("--map a.yaml", "line 7")
