"""Drives the program in a real terminal, on a tmux server of the test's own."""

import re
import time
from pathlib import Path

from support import ASTAR, MAPS, Case

ROOMS_COST = "cost 30.970563"


class TerminalCase(Case):
    def tmux(self, *arguments):
        return self.execute(["tmux", "-u", "-S", "socket", "-f", "/dev/null", *arguments]).stdout

    def start(self, command, columns=80, rows=24):
        self.write(
            "run",
            f"""trap : INT; stty -g > before; echo earlier text
            bash -c 'echo $$ > pid; exec "$@"' - env {command}
            status=$?; stty -g > after; echo "ended $status"; exec sleep 600""",
        )
        self.tmux(
            "new-session",
            "-d",
            "-x",
            str(columns),
            "-y",
            str(rows),
            "LC_ALL=C.UTF-8 TERM=xterm-256color bash run",
        )
        self.addCleanup(self.tmux, "kill-session")

    def view(self, arguments="", before="", **size):
        self.start(f"{before} '{ASTAR}' view {arguments}", **size)
        self.wait_for("q quit")

    def screen(self, *options):
        return self.tmux("capture-pane", "-p", *options)

    def wait_until(self, holds):
        deadline = time.monotonic() + 60
        while not holds(screen := self.screen()):
            self.assertLess(time.monotonic(), deadline, screen)
            time.sleep(0.02)
        return screen

    def wait_for(self, *texts):
        return self.wait_until(lambda screen: all(text in screen for text in texts))

    def whole_frame(self):
        """A capture may catch half a frame. After the help page, one is whole when its last line is back."""
        self.press("?")
        self.wait_until(lambda screen: "Any key goes back" in screen and "? help" not in screen)
        self.press("Space")
        return self.wait_for("? help")

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def mouse(self, *reports):
        """Sends them in one piece, as a slow link does. The map is drawn two columns to the cell."""
        self.press(
            "-l",
            "".join(
                f"\033[<{button};{2 * x + 1};{y + 2}{action}" for button, (x, y), action in reports
            ),
        )

    def drag(self, first, last):
        self.mouse((0, first, "M"), (32, last, "M"), (0, last, "m"))

    def pid(self):
        return int((self.folder / "pid").read_text())


class Watching(TerminalCase):
    def test_the_search_runs_to_a_green_path_at_80x24(self):
        self.view()
        self.wait_for(ROOMS_COST)
        screen = self.whole_frame()
        for text in ("rooms | astar | 8-way", "frontier", "expanded", "space pause"):
            self.assertIn(text, screen)
        shown = ["".join(line.ljust(40)[:40:2]) for line in screen.splitlines()[1:21]]
        self.assertEqual(shown, self.astar("--map rooms --explored --format map").stdout.split())
        self.assertIn("\033[42m*", self.screen("-e"))

    def test_hexagons_links_and_thin_walls(self):
        self.write("m.txt", "S..#...\n...#..G\n" + "#######\n" * 14)
        self.write("l.csv", "1,0,5,0,1\n0,1,1,1,wall\n1,1,0,1,wall\n")
        self.view("--map m.txt --hex odd-r --links l.csv --avoid 4,1")
        self.wait_for("6-way", "cost 4.0")
        first, second = self.whole_frame().splitlines()[1:3]
        self.assertRegex(first, r"^S<a . ##. a ")
        self.assertRegex(second, r"^ .\|. . ##A . G")
        self.press("n")
        self.wait_for("six neighbours")
        self.press("1")
        self.wait_for("empty | astar | 6-way", "cost 29.0")

    def test_keys_change_the_map_and_the_rules(self):
        self.view()
        for key, text in (
            ("1", "empty |"),
            ("2", "random |"),
            ("3", "maze |"),
            ("4", "cut always"),
            ("5", "rooms |"),
            ("a", "| jps |"),
            ("h", "euclidean"),
            ("c", "cut one"),
            ("n", "4-way"),
            ("+", "speed:"),
            ("?", "Any key goes back"),
            ("Space", "q quit"),
        ):
            self.press(key)
            self.wait_for(text)

    def test_a_new_seed_is_a_new_map(self):
        self.view("--map random")
        self.press("e", "Enter")
        self.wait_for(f"cost {self.result('--map random --seed 2')['cost']:.6f}")

    def test_pause_step_and_the_cursors_values(self):
        self.view("--map empty --neighbours 4")
        self.press("Space", "r")
        self.wait_for("expanded 0 | paused")
        self.press(".", "Right")
        self.wait_for("expanded 1 | paused", "1,0 g=1.00 h=37.00 f=38.00")
        self.press("Space")
        self.wait_for("cost 38.000000")

    def test_a_race_has_a_pane_for_each(self):
        self.view("--algo dijkstra,astar,greedy,jps")
        self.press("Enter")
        self.wait_until(lambda screen: "searching" not in screen)
        screen = self.whole_frame()
        lines = [line.ljust(80) for line in screen.splitlines()]
        names = [lines[y][x + 21 : x + 40].split()[0] for y in (1, 12) for x in (0, 40)]
        self.assertEqual(names, ["dijkstra", "astar", "greedy", "jps"])
        self.assertEqual("".join(lines[1:]).count(ROOMS_COST), 3)
        self.assertIn("expanded 130", screen)
        self.assertEqual(lines[11].strip(), "", "a blank row parts the panes")
        self.press("-l", "\033[<35;44;14M")
        self.wait_for("jps <", "3,2 ")

    def test_a_wide_terminal_has_the_panes_in_one_line(self):
        self.view("--algo dijkstra,astar,greedy,jps", columns=100)
        lines = self.whole_frame().splitlines()
        self.assertEqual(re.findall(r"\w+", lines[1]), ["dijkstra", "astar", "greedy", "jps"])

    def test_it_works_without_colour(self):
        self.view(f"--map '{MAPS}/marsh.txt'", before="NO_COLOR=1")
        self.press("Enter")
        self.wait_for("cost 38.384776", "9 9 9", "* ")
        self.assertNotRegex(self.screen("-e"), r"\033\[(\d+;)*[34][0-8][;m]")

    def test_a_large_map_is_fitted_zoomed_and_panned(self):
        self.view("--map maze --size 1024")
        self.press("Enter")
        self.wait_for("| cost ", "▀")
        fitted = self.whole_frame()
        self.press(*"zzzzzz")
        self.wait_until(lambda screen: "▀" not in screen)
        self.wait_for("S<", "##", "0,0 g=0.00")
        self.press("L", "L")
        self.wait_until(lambda screen: "0,0 g=0.00" not in screen)
        self.press("f")
        self.wait_until(lambda screen: screen.splitlines()[3:20] == fitted.splitlines()[3:20])

    def test_it_follows_a_resize(self):
        self.view()
        self.tmux("resize-window", "-x", "5", "-y", "3")
        self.wait_until(lambda screen: "q quit" not in screen)
        self.tmux("resize-window", "-x", "120", "-y", "50")
        self.wait_until(lambda screen: "q quit" in "".join(screen.splitlines()[48:49]))

    def test_it_sleeps_when_the_search_is_over(self):
        def switches():
            return re.findall(
                r"ctxt_switches:\s*(\d+)", Path(f"/proc/{self.pid()}/status").read_text()
            )

        def is_still(_):
            before = switches()
            time.sleep(1)
            return switches() == before and ") S " in Path(f"/proc/{self.pid()}/stat").read_text()

        self.view()
        self.press("Enter")
        self.wait_for(ROOMS_COST)
        self.wait_until(is_still)


class Editing(TerminalCase):
    def test_the_keyboard_moves_ends_and_draws_walls(self):
        self.view("--map empty")
        self.press("Right", "Right", "g")
        self.wait_for("cost 2.000000")
        self.press("Left", "x")
        self.wait_for("cost 4.000000")
        self.press("x", "s")
        self.wait_for("cost 1.000000")

    def test_auto_shows_the_algorithm_that_it_took(self):
        self.view("--map empty --to 2,0 --algo auto")
        self.wait_for(
            "cost 2.000000", self.result("--map empty --algo auto --ties goal")["algorithm"]
        )

    def test_the_field_follows_a_wall_under_a_radius(self):
        self.view("--map empty --to 2,0 --radius 0.3")
        self.press("d")
        self.wait_for("0,0 is 2 from the goal")
        self.press("Right", "x", "Left")
        self.wait_for("0,0 is 4 from the goal", "cost 4.000000")

    def test_the_mouse_moves_ends_and_draws_walls(self):
        self.view("--map empty --neighbours 4")
        self.drag((19, 19), (6, 0))
        self.wait_for("cost 6.000000")
        self.drag((3, 0), (3, 4))
        self.wait_for("cost 16.000000")
        self.drag((3, 4), (3, 2))
        self.wait_for("cost 10.000000")
        self.drag((0, 0), (5, 0))
        self.wait_for("cost 1.000000")

    def test_clicks_that_arrive_together_all_count(self):
        self.view("--map empty --neighbours 4 --to 6,0")
        self.mouse(*((0, (3, y), action) for y in range(3) for action in "Mm"))
        self.wait_for("cost 12.000000")
        self.mouse((2, (1, 0), "M"), (2, (1, 0), "m"))
        self.wait_for("cost 1.000000")

    def test_the_wheel_zooms(self):
        self.view("--map empty --size 400")
        self.wait_for("▀")
        self.mouse(*[(64, (0, 0), "M")] * 6)
        self.wait_until(lambda screen: "▀" not in screen)

    def test_saving_asks_before_it_overwrites(self):
        old = self.write("old.txt", "precious")
        self.view("--map empty --size 3x2")
        self.press("Right", "x", "w", "old.txt", "Enter")
        self.wait_for("Overwrite it?")
        self.press("n")
        self.wait_for("not saved")
        self.assertEqual(old.read_text(), "precious")
        self.press("w", "Enter", "y")
        self.wait_until(lambda _: old.read_text() == "S#.\n..G\n")


class Leaving(TerminalCase):
    def assertRestored(self):
        self.wait_for("earlier text", "ended")
        self.assertEqual((self.folder / "after").read_text(), (self.folder / "before").read_text())
        self.assertEqual(
            self.tmux("display", "-p", "#{alternate_on} #{mouse_any_flag} #{cursor_flag}"),
            "0 0 1\n",
        )

    def test_q(self):
        self.view()
        self.press("q")
        self.assertRestored()
        self.wait_for("ended 0")

    def test_ctrl_c(self):
        self.view()
        self.press("C-c")
        self.assertRestored()

    def test_a_signal(self):
        self.view()
        self.shell(f"kill -TERM {self.pid()}")
        self.assertRestored()

    def test_without_a_terminal_it_points_to_image(self):
        self.assertSays("view", "terminal", "--image")


class OtherCommands(TerminalCase):
    def test_a_terminal_gets_colour(self):
        self.start(f"'{ASTAR}' --map rooms --format map")
        self.wait_for("ended 0")
        self.assertIn("\033[", self.screen("-e"))

    def test_no_color_is_obeyed(self):
        self.start(f"NO_COLOR=1 '{ASTAR}' --map rooms --format map")
        self.wait_for("ended 0")
        self.assertNotIn("\033[", self.screen("-e"))

    def test_a_long_batch_shows_progress(self):
        self.write("q.txt", "0 0 998 998\n" * 100000)
        self.start(f"'{ASTAR}' batch --map maze --size 999 --summary q.txt")
        self.wait_for("% ", " queries")
        self.press("C-c")
        self.wait_for("ended")
