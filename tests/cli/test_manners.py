import json
import os
import resource
import signal
import subprocess
import time

from support import ASTAR, ENVIRONMENT, MAPS, Case, csv_rows

PRINTERS = ("--map rooms", "compare", "map --map rooms", f"batch '{MAPS}/rooms.map.scen'", "--help")


class Streams(Case):
    def test_a_closed_pipe_is_quiet(self):
        for command in PRINTERS:
            for restore_signals, status in ((True, -signal.SIGPIPE), (False, 2)):
                reading, writing = os.pipe()
                os.close(reading)
                done = self.astar(
                    command, status=status, stdout=writing, restore_signals=restore_signals
                )
                os.close(writing)
                self.assertEqual(done.stderr, "")

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "wb") as full:
            for command in PRINTERS:
                self.assertIn("No space", self.astar(command, status=2, stdout=full).stderr)

    def test_numbers_ignore_the_locale(self):
        self.shell("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8")
        german = {**ENVIRONMENT, "LOCPATH": str(self.folder), "LC_ALL": "de_DE.UTF-8"}
        self.assertEqual(self.execute(["printf", "%.1f", "1"], env=german).stdout, "1,0")
        command = (
            f"--map '{MAPS}/office.yaml' --from 1.5,1.5 --to 1.7,1.5 --weight 1.5 --format json"
        )
        self.assertFields(json.loads(self.astar(command, env=german).stdout), cost=0.2, weight=1.5)


class Names(Case):
    def print_with(self, name, form):
        self.write(name, "..\n")
        return self.astar(["--map", name, "--format", form]).stdout

    def test_json_keeps_any_name(self):
        for name in ('a"b\\c', "a,b\n\tc", "\033[2J", "=1+1", "größe 地図"):
            self.assertEqual(json.loads(self.print_with(name, "json"))["map"], name)

    def test_csv_keeps_a_name_in_one_cell_that_is_no_formula(self):
        for name, cell in {
            'a,"b"': 'a,"b"',
            "=1+1": "'=1+1",
            "@a": "'@a",
            "+a": "'+a",
            "a\nb": "a\\x0ab",
        }.items():
            self.assertFields(csv_rows(self.print_with(name, "csv"))[0], map=cell, status="found")

    def test_no_control_character_reaches_a_terminal(self):
        for name in ("a\033[2Jb", "a\x9b2Jb", "a\rb"):
            self.assertRegex(self.print_with(name, "text"), r"map: a\\x[ -~]*b\n")
            self.assertRegex(self.astar(["--map", f"no{name}"], status=2).stderr, r"^[ -~]*\n$")

    def test_bytes_that_are_not_utf_8_still_give_valid_json(self):
        self.assertFields(
            json.loads(self.print_with(os.fsdecode(b"a\xffb"), "json")), status="found"
        )


class OutputFiles(Case):
    def test_a_failed_write_leaves_the_old_file(self):
        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))

        for option in ("--image old.png", "--image old.svg", "--image old.gif", "--trace old.csv"):
            old = self.write(option.split()[1], "precious")
            self.assertIn(
                old.name,
                self.astar(f"--map maze {option}", status=2, preexec_fn=limit_file_size).stderr,
            )
            self.assertSays(f"--map maze --to 99,99 {option}", "99")
            self.assertEqual((self.files(), old.read_text()), ([old.name], "precious"))
            old.unlink()

    def test_an_interrupt_leaves_no_draft(self):
        self.write("old.png", "precious")
        with subprocess.Popen(
            [ASTAR, "--map", "-", "--image", "old.png"], stdin=subprocess.PIPE, cwd=self.folder
        ) as waiting:
            while len(self.files()) == 1 and waiting.poll() is None:
                time.sleep(0.01)
            waiting.terminate()
            self.assertEqual(waiting.wait(), -signal.SIGTERM)
        self.assertEqual(self.files(), ["old.png"])

    def test_a_link_is_followed_and_permissions_are_kept(self):
        real = self.write("real.svg", "")
        real.chmod(0o640)
        (self.folder / "link.svg").symlink_to(real)
        self.astar("--map rooms --image link.svg")
        self.assertIn("<svg", real.read_text())
        self.assertEqual(real.stat().st_mode & 0o777, 0o640)

    def test_the_map_is_never_overwritten(self):
        original = self.write("m.svg", "..\n")
        for command in (
            "--trace ./m.svg",
            "--image m.svg",
            "compare --image m.svg",
            "map --image m.svg",
        ):
            self.assertSays(f"{command} --map m.svg", "m.svg")
        self.assertEqual(original.read_text(), "..\n")

    def test_a_bad_name_is_refused_before_the_search(self):
        self.assertSays("--map rooms --image a.jpg", ".png")
        self.assertEqual(self.astar("--map rooms --image missing/a.png", status=2).stdout, "")
