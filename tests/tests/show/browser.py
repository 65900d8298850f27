#!/usr/bin/env python3
"""Steps the player of `judge show` in headless Chromium.

    tests/tests/show/browser.py target/release/judge

Needs `chromium` and `chromedriver`, and nothing beyond Python's standard library.
"""

import base64
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
LEFT, RIGHT, HOME, END, TAB = "\ue012", "\ue014", "\ue011", "\ue010", "\ue004"
LAPTOP, PHONE = (1280, 800), (375, 740)
DRAWN = [
    "hanoi",
    "cses-tower-of-hanoi",
    "maze",
    "cses-labyrinth",
    "graph-bfs",
    "word-chain",
    "three-little-piggies",
    "codingame-sudoku",
    "kattis-tight-fit-sudoku",
    "codingame-shikaku",
]
LARGE = [
    ("graph-bfs", "random-large"),
    ("word-chain", "real-english"),
    ("word-chain", "real-english-large"),
    ("maze", "garden"),
    ("maze", "greedy-trap"),
    ("maze", "random-large"),
    ("cses-labyrinth", "widest"),
    ("codingame-shikaku", "largest"),
    ("codingame-sudoku", "size-25"),
    ("hanoi", "tower-of-13"),
]
FORMATS = {
    "tree": ("n: 1..9\na[n]: 0..9\ntree n", "4\n1 0 0 2\n1 2\n1 3\n3 4\n"),
    "graph": ("n: 1..9, m: 0..9\ngraph n m directed, w: 1..1e9", "3 4\n1 2 5\n2 1 1000000000\n2 3 1\n3 3 2\n"),
    "grid": ('grid 2 3 "<b>#"', "<b>\n#<b\n"),
    "polygon": ("polygon 4 -9..9", "0 0\n4 0\n1 1\n0 3\n"),
}
# In pixels, over all frames. Text is set at a size of 100 and then scaled.
SMALLEST_LABEL = """Math.min(...[...document.querySelectorAll('#stage > svg')].flatMap((scene, _, scenes) => {
    scenes.forEach((other) => other.classList.toggle('off', other !== scene));
    scene.querySelectorAll('.off').forEach((item) => item.classList.remove('off'));
    return [...scene.querySelectorAll('text')].map((text) => 100 * text.getScreenCTM().a);
}))"""


def luminance(colour):
    """Of `rgb(r, g, b)`, as WCAG defines it."""
    channels = [int(value) / 255 for value in re.findall(r"\d+", colour)]
    linear = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


class Browser:
    """As much of WebDriver as the tests need."""

    def __init__(self):
        self.driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
        try:
            ports = (re.search(r"successfully on port (\d+)", line) for line in self.driver.stdout or ())
            self.address = f"http://127.0.0.1:{next(filter(None, ports))[1]}/session"
            flags = [
                "--headless",
                "--disable-dev-shm-usage",
                "--hide-scrollbars",
                "--disable-gpu",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
            ]
            if os.geteuid() == 0:
                flags.append("--no-sandbox")  # Chromium's sandbox does not start as root.
            wanted = {"goog:chromeOptions": {"args": flags}, "goog:loggingPrefs": {"browser": "ALL"}}
            self.address += "/" + self.call("", capabilities={"alwaysMatch": wanted})["sessionId"]
        except BaseException:
            self.driver.terminate()
            raise

    def close(self):
        try:
            self.call("", "DELETE")
        finally:
            self.driver.terminate()
            self.driver.wait()

    def call(self, path, method="POST", **body):
        data = json.dumps(body).encode() if method == "POST" else None
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(urllib.request.Request(self.address + path, data, method=method), timeout=120) as reply:
            return json.load(reply)["value"]

    def emulate(self, size, scheme, scale=1):
        screen = {"width": size[0], "height": size[1], "deviceScaleFactor": scale, "mobile": size == PHONE}
        self.call("/goog/cdp/execute", cmd="Emulation.setDeviceMetricsOverride", params=screen)
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        self.call("/goog/cdp/execute", cmd="Emulation.setEmulatedMedia", params=media)

    def evaluate(self, expression):
        return self.call("/execute/sync", script=f"return {expression}", args=[])

    def click(self, selector):
        (element,) = self.call("/element", using="css selector", value=selector).values()
        self.call(f"/element/{element}/click")

    def press(self, *keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.call("/actions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])

    def screenshot(self):
        return base64.b64decode(self.call("/screenshot", "GET"))


class Player(unittest.TestCase):
    browser: Browser

    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.browser.emulate(LAPTOP, "light")

    def tearDown(self):
        self.assertEqual(self.browser.call("/se/log", type="browser"), [])

    def show(self, *arguments, status=0):
        page = self.folder / f"{arguments[0]}.html"
        run = subprocess.run(
            [JUDGE, "show", *arguments, "--no-open", "-o", page], cwd=ROOT, capture_output=True, check=False
        )
        self.assertEqual(run.returncode, status, run.stderr)
        self.browser.call("/url", url=page.as_uri())

    def show_wrong(self, puzzle, given, printed, answer=None):
        for name, text in [("1.in", given), ("printed", printed), ("1.out", answer)]:
            if text is not None:
                (self.folder / name).write_text(text)
        self.show(puzzle, "--cases", self.folder, "--exec", f"cat {self.folder / 'printed'}", status=1)

    def show_format(self, format_text, given, answer="1\n"):
        for name, text in [("format.txt", format_text), ("1.in", given), ("1.out", answer)]:
            (self.folder / name).write_text(text)
        self.show("1", "--format", self.folder / "format.txt", "--cases", self.folder, "--exec", "echo 0", status=1)

    def is_in_view(self, selector):
        """Whether it can be seen without scrolling."""
        return self.browser.evaluate(f"""((element) => {{
            const box = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(box.left + 2, box.bottom - 2));
        }})(document.querySelector({selector!r}))""")

    def caption(self):
        return self.browser.evaluate("document.getElementById('caption').innerText")

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not self.browser.evaluate(condition):
            self.assertLess(time.monotonic(), deadline, condition)
            time.sleep(0.05)

    def pegs(self):
        """The third of the picture in which each disc comes to rest, smallest disc first."""
        self.wait_until("document.getAnimations().length === 0")
        return self.browser.evaluate("""[...document.querySelectorAll('[data-offsets]')].map((disc) => {
            const [box, stage] = [disc, disc.closest('svg')].map((it) => it.getBoundingClientRect());
            return 'ABC'[Math.floor(3 * (box.x + box.width / 2 - stage.x) / stage.width)];
        }).join('')""")

    def test_keys_step_the_discs(self):
        self.show("hanoi", "tower-of-8")
        self.assertEqual((self.caption(), self.pegs()), ("Initial position", "AAAAAAAA"))
        self.browser.press(*[RIGHT] * 6, LEFT)
        self.assertEqual((self.caption(), self.pegs()), ("Move 5 of 255: disk 1, C → A", "ACBAAAAA"))
        self.browser.press(END, RIGHT)
        self.assertEqual((self.caption(), self.pegs()), ("Move 255 of 255: disk 1, B → C", "CCCCCCCC"))
        self.browser.press(HOME, LEFT)
        self.assertEqual((self.caption(), self.pegs()), ("Initial position", "AAAAAAAA"))

    def test_a_label_sits_in_the_middle_of_its_shape(self):
        self.show("hanoi", "tower-of-8")
        body, label = self.browser.evaluate(
            "['path', 'text'].map((tag) => document.querySelector('[data-offsets] ' + tag).getBoundingClientRect())"
        )
        self.assertAlmostEqual(body["top"] + body["bottom"], label["top"] + label["bottom"], delta=body["height"] / 4)

    def test_buttons_and_slider(self):
        self.show("hanoi", "example")
        for control, move in [("#forward", 1), ("#last", 7), ("#back", 6)]:
            self.browser.click(control)
            self.assertIn(f"Move {move} of 7", self.caption())
        self.browser.click("#slider")
        self.assertRegex(self.caption(), "Move [34] of 7")
        self.browser.click("#first")
        self.assertEqual(self.caption(), "Initial position")

    def test_play_pause_and_speed(self):
        self.show("hanoi", "tower-of-8")
        self.browser.press(" ")
        self.wait_until("document.getElementById('slider').value > 2")
        self.browser.press(" ")
        paused = self.caption()
        time.sleep(0.5)
        self.assertEqual(self.caption(), paused)
        self.browser.click("#speed option[value='8']")
        self.browser.click("#play")
        self.wait_until("document.getElementById('play').ariaLabel === 'Play'")
        self.assertIn("Move 255 of 255", self.caption())

    def test_a_wrong_answer_stops_at_its_mistake_and_markup_stays_text(self):
        (self.folder / "1.in").write_text("2 <b> </script> C\n")
        wrong = shlex.join(["printf", "<b> --> </script>\n" * 3])
        self.show("hanoi", "--cases", self.folder, "--exec", wrong, status=1)
        self.browser.press(HOME)
        self.browser.click("#jump")
        self.assertEqual(self.caption(), "Move 2 of 3: disk 2, <b> → </script>, would lie on the smaller disk 1")
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('b').length"), 0)
        self.assertIn("</script>", self.browser.evaluate("document.getElementById('stage').textContent"))

    def test_a_crash_is_explained_at_first_glance(self):
        crash = shlex.join([sys.executable, "-c", "import sys; print('noise\\n' * 99, file=sys.stderr); [][0]"])
        self.show("maze", "example", "--exec", crash, status=1)
        self.assertTrue(self.is_in_view("#stderr"))
        self.assertIn("IndexError", self.browser.evaluate("document.getElementById('stderr').innerText"))

    def test_a_long_line_on_stderr_leaves_room_for_the_picture(self):
        crash = shlex.join([sys.executable, "-c", "import sys; print('noise ' * 9999, file=sys.stderr); [][0]"])
        self.show("maze", "example", "--exec", crash, status=1)
        self.assertTrue(self.is_in_view("#stderr"))
        self.assertLess(self.browser.evaluate("document.getElementById('stage').offsetTop"), LAPTOP[1] / 2)

    def test_an_input_is_drawn_in_view_of_both_answers(self):
        for name, (format_text, given) in FORMATS.items():
            self.show_format(format_text, given)
            for size in (LAPTOP, PHONE):
                with self.subTest(f"{name} {size}"):
                    self.browser.emulate(size, "dark")
                    self.assertTrue(self.is_in_view("#drawing figure"))
                    self.assertTrue(
                        size == PHONE or self.is_in_view(".output mark") and self.is_in_view(".answer mark")
                    )
                    self.assertEqual(self.browser.evaluate("document.documentElement.scrollWidth"), size[0])
                    self.assertEqual(self.browser.evaluate("document.querySelectorAll('b').length"), 0)

    def test_one_test_of_a_file_shows_at_a_time(self):
        self.show_format("t: 1..9\nrepeat t { n: 1..9 }", "2\n7\n8\n", "0\n1\n")
        visible = "document.getElementById('tests').innerText"
        self.assertEqual(re.findall("n = .", self.browser.evaluate(visible)), ["n = 8"])
        self.browser.click("label[for='test-1']")
        self.assertEqual(re.findall("n = .", self.browser.evaluate(visible)), ["n = 7"])

    def test_on_a_phone_labels_can_be_read_and_buttons_hit(self):
        self.browser.emulate(PHONE, "light")
        for puzzle, case in LARGE[:2]:
            self.show(puzzle, case)
            self.assertGreaterEqual(self.browser.evaluate(SMALLEST_LABEL), 8.9)
        sides = "[...document.querySelectorAll('button')].flatMap((it) => [it.offsetWidth, it.offsetHeight])"
        self.assertGreaterEqual(min(self.browser.evaluate(sides)), 44)

    def test_the_ends_of_a_maze_cover_no_distance(self):
        self.show("cses-labyrinth", "example")
        self.browser.press(END)
        self.assertEqual(
            self.browser.evaluate("""[...document.querySelectorAll('#stage text')].filter((text) => {
            const box = text.getBoundingClientRect();
            const corner = document.elementFromPoint(box.right - 1, box.top + 0.75 * box.height);
            return /\\d/.test(text.textContent) && /^[AB]$/.test(corner.parentNode.textContent);
        }).length"""),
            0,
        )

    def test_a_wrong_answer_opens_at_its_mistake(self):
        self.show_wrong("hanoi", "2", "A --> C\nA --> C\n")
        self.assertEqual(self.caption(), "Move 2 of 2: disk 2, A → C, would lie on the smaller disk 1")
        self.assertTrue(self.is_in_view("#caption") and self.is_in_view("#jump"))

    def test_a_mark_far_along_its_line_is_scrolled_into_view(self):
        self.show_wrong("kattis-word-ladder", "2\nA\nB\n", "x " * 150 + "1\n", "x " * 150 + "2\n")
        for size in (LAPTOP, PHONE):
            self.browser.emulate(size, "light")
            self.browser.call("/refresh")
            self.assertTrue(self.is_in_view(".output mark") and self.is_in_view(".answer mark"))

    def test_keys_work_after_a_click_on_any_control(self):
        self.show("hanoi", "tower-of-8")
        for control in ["#first", "#back", "#speed option[value='0.25']", "#slider", ".output pre"]:
            with self.subTest(control):
                self.browser.click(control)
                self.browser.press(HOME, RIGHT, RIGHT, LEFT)
                self.assertIn("Move 1 of", self.caption())
                self.browser.click(control)
                self.browser.press(" ")
                self.assertEqual(self.browser.evaluate("document.getElementById('play').ariaLabel"), "Pause")
                self.browser.press(" ")

    def test_a_button_reached_with_tab_keeps_the_space_bar(self):
        self.show("hanoi", "example")
        self.browser.press(*[TAB] * 5, " ")
        self.assertIn("Move 7 of 7", self.caption())

    def test_the_address_follows_the_frame(self):
        self.show("hanoi", "tower-of-8")
        self.browser.press(*[RIGHT] * 3)
        self.assertEqual(self.browser.evaluate("location.hash"), "#4")
        self.browser.press(*[RIGHT] * 60)
        self.wait_until("location.hash === '#64'")
        self.browser.call("/refresh")
        self.assertIn("Move 63 of", self.caption())

    def test_labels_can_be_read_in_the_largest_cases(self):
        for puzzle, case in LARGE:
            with self.subTest(f"{puzzle} {case}"):
                self.show(puzzle, case)
                self.assertGreaterEqual(self.browser.evaluate(SMALLEST_LABEL), 10)

    def test_walls_stand_out_from_the_floor_in_both_themes(self):
        self.show("maze", "example")
        for scheme in ("light", "dark"):
            self.browser.emulate(LAPTOP, scheme)
            fills = [
                self.browser.evaluate(f"getComputedStyle(document.querySelector('[fill*={name}]')).fill")
                for name in ("solid", "shade")
            ]
            darker, lighter = sorted(map(luminance, fills))
            self.assertGreater((lighter + 0.05) / (darker + 0.05), 4.5, scheme)

    def test_every_drawing_changes_as_it_plays_and_fits_a_phone(self):
        self.browser.emulate(PHONE, "dark")
        for puzzle in DRAWN:
            with self.subTest(puzzle):
                self.show(puzzle)
                self.browser.evaluate(
                    "document.querySelectorAll('#caption, #controls').forEach((it) => it.style.opacity = 0)"
                )
                first = self.browser.screenshot()
                self.browser.press(END)
                self.assertNotEqual(self.browser.screenshot(), first)
                self.assertEqual(self.browser.evaluate("document.querySelectorAll('#stage > svg:not(.off)').length"), 1)
                self.assertEqual(self.browser.evaluate("document.documentElement.scrollWidth"), PHONE[0])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    JUDGE = Path(sys.argv.pop(1)).resolve()
    unittest.main()
