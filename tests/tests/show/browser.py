#!/usr/bin/env python3
"""Steps the player of `judge show` in headless Chromium.

    tests/tests/show/browser.py target/release/judge

Needs `chromium` and `chromedriver`, and nothing beyond Python's standard library.
"""

import base64
import json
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
LEFT, RIGHT, HOME, END = "\ue012", "\ue014", "\ue011", "\ue010"
LAPTOP, PHONE = (1280, 800), (375, 740)
DRAWN = ["hanoi", "cses-tower-of-hanoi", "maze", "cses-labyrinth", "graph-bfs", "word-chain",
         "three-little-piggies", "codingame-sudoku", "kattis-tight-fit-sudoku", "codingame-shikaku"]


class Browser:
    """As much of WebDriver as the tests need."""

    def __init__(self):
        self.driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
        try:
            ports = (re.search(r"successfully on port (\d+)", line) for line in self.driver.stdout)
            self.address = f"http://127.0.0.1:{next(filter(None, ports))[1]}/session"
            # Chromium's sandbox does not start as root, which is what CI runs as.
            flags = ["--headless", "--no-sandbox", "--disable-dev-shm-usage", "--hide-scrollbars"]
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
        run = subprocess.run([JUDGE, "show", *arguments, "--no-open", "-o", page], cwd=ROOT, capture_output=True)
        self.assertEqual(run.returncode, status, run.stderr)
        self.browser.call("/url", url=page.as_uri())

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
            "['path', 'text'].map((tag) => document.querySelector('[data-offsets] ' + tag).getBoundingClientRect())")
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
        (self.folder / "1.out").write_text("?\n")
        wrong = shlex.join(["printf", "<b> --> </script>\n" * 3])
        self.show("hanoi", "--cases", self.folder, "--exec", wrong, status=1)
        self.browser.click("#jump")
        self.assertEqual(self.caption(), "Move 2 of 3: disk 2, <b> → </script>, would lie on the smaller disk 1")
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('b').length"), 0)
        self.assertIn("</script>", self.browser.evaluate("document.getElementById('stage').textContent"))

    def test_every_drawing_changes_as_it_plays_and_fits_a_phone(self):
        self.browser.emulate(PHONE, "dark")
        for puzzle in DRAWN:
            with self.subTest(puzzle):
                self.show(puzzle)
                self.browser.evaluate("document.querySelectorAll('#caption, #controls').forEach((it) => it.style.opacity = 0)")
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
