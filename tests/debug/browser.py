"""Headless browsers that reach no network. Chromium is driven over a pipe, with real keys and clicks."""
import base64
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

CHROMIUM_FLAGS = ["--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--no-first-run",
                  "--disable-background-networking", "--disable-component-update", "--disable-sync",
                  "--disable-extensions", "--disable-smooth-scrolling", "--no-proxy-server",
                  "--host-resolver-rules=MAP * ~NOTFOUND", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
# The browser's own toolbars, history and spare processes would double the tests' time.
CHROMIUM_FLAGS += ["--kiosk", "--incognito", "--disable-software-rasterizer",
                   "--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess,"
                   "WebUIOmniboxPopup,WebUIOmniboxAimPopup"]
FIREFOX_PREFERENCES = {"browser.dom.window.dump.enabled": True, "network.dns.disabled": True, "network.proxy.type": 0,
                       "network.trr.mode": 5, "network.captive-portal-service.enabled": False,
                       "network.connectivity-service.enabled": False,
                       "datareporting.policy.dataSubmissionEnabled": False}
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36, "ArrowLeft": 37,
             "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
CONTROL, SHIFT = 2, 8

# What a test's scripts can use. They see only the document.
HELPERS = """
const all = (selector) => [...document.querySelectorAll(selector)];
const words = (selector) => all(selector).map((found) => found.textContent.trim());
const having = (selector, text) => all(selector).find((found) => found.textContent.includes(text));
const isHitAt = (target, x, y) => target.contains(document.elementFromPoint(x, y));
const isInSight = (target) => [...target.getClientRects()].length > 0 && [...target.getClientRects()].every(
  (box) => isHitAt(target, box.left + 3, box.top + 3) && isHitAt(target, box.right - 3, box.bottom - 3));
"""


class Chromium:
    """One tab. An error in any script of the page is raised by the next call."""

    def __init__(self) -> None:
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        # It reads commands from descriptor 3 and answers on 4.
        command = [shutil.which("chromium") or "chromium-browser", *CHROMIUM_FLAGS,
                   f"--user-data-dir={self.profile.name}", "about:blank"]
        self.process = subprocess.Popen(["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1 </dev/null', "sh", *command],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.pending, self.last_id, self.session = b"", 0, {}
        self.events: list[str] = []
        self.call("Target.setDiscoverTargets", discover=True)
        while not (tabs := [tab for tab in self.call("Target.getTargets")["targetInfos"] if tab["type"] == "page"]):
            self.receive()
        self.session = self.call("Target.attachToTarget", targetId=tabs[0]["targetId"], flatten=True)
        self.call("Page.enable")
        self.call("Runtime.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self) -> None:
        self.process.communicate(b'{"id": 0, "method": "Browser.close"}\0')
        self.profile.cleanup()

    def receive(self) -> dict[str, Any]:
        while b"\0" not in self.pending:
            if not (piece := self.process.stdout.read(1 << 20)):
                raise RuntimeError("Chromium has ended")
            self.pending += piece
        text, _, self.pending = self.pending.partition(b"\0")
        message = json.loads(text)
        self.events.append(message.get("method"))
        if message.get("method") == "Runtime.exceptionThrown":
            raise AssertionError(message["params"]["exceptionDetails"]["exception"]["description"])
        return message

    def call(self, method: str, **parameters: Any) -> dict[str, Any]:
        """Makes a call of the DevTools protocol."""
        self.last_id += 1
        request = {"id": self.last_id, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.last_id:
            pass
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def run(self, expression: str) -> Any:
        """The value of a JavaScript expression, or of the promise that it gives."""
        answer = self.call("Runtime.evaluate", expression=f"{{ {HELPERS}; {expression} }}", returnByValue=True,
                           awaitPromise=True)
        if "exceptionDetails" in answer:
            raise AssertionError(f"{expression}\n{answer['result'].get('description')}")
        return answer["result"].get("value")

    def load(self, method: str, **parameters: Any) -> None:
        self.events.clear()
        self.call(method, **parameters)
        while "Page.loadEventFired" not in self.events:
            self.receive()

    def open(self, page: Path, fragment: str = "", size: tuple[int, int] = (1440, 1000), dark: bool = False) -> None:
        """Loads a page afresh: the query makes it another document than the one that is open."""
        self.call("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1], deviceScaleFactor=1,
                  mobile=False)
        self.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": "dark" if dark else "light"}])
        self.load("Page.navigate", url=f"{page.as_uri()}?{self.last_id}{fragment}")

    def reload(self) -> None:
        self.load("Page.reload")

    def go(self, distance: int) -> None:
        """Goes back or forward within the page."""
        self.run(f"new Promise((done) => (addEventListener('popstate', () => done()), history.go({distance})))")

    def settle(self) -> None:
        """Waits until the next frame has been drawn."""
        self.run("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def press(self, *keys: str, modifiers: int = 0) -> None:
        for key in keys:
            text = "\r" if key == "Enter" else key if len(key) == 1 else ""
            details = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0), "modifiers": modifiers}
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **details)
            self.call("Input.dispatchKeyEvent", type="keyUp", **details)

    def type(self, text: str) -> None:
        self.call("Input.insertText", text=text)

    def point_in(self, selector: str, text: str, across: float) -> dict[str, float]:
        return self.run(f"""
          const target = having({json.dumps(selector)}, {json.dumps(text)});
          if (target.closest("nav, aside, #messages")) target.scrollIntoView({{ block: "nearest" }});
          const box = target.getClientRects()[0], x = box.left + box.width * {across}, y = box.top + box.height / 2;
          if (!isHitAt(target, x, y)) throw new Error("it is out of sight");
          ({{ x, y }})""")

    def click(self, selector: str, text: str = "", across: float = 0.5) -> None:
        """Clicks on the first such element that has the text, at a share of its width."""
        point = self.point_in(selector, text, across)
        for kind in ["mousePressed", "mouseReleased"]:
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)

    def wheel(self, selector: str, pixels: int, modifiers: int = 0) -> None:
        self.call("Input.dispatchMouseEvent", type="mouseWheel", deltaX=0, deltaY=pixels, modifiers=modifiers,
                  **self.point_in(selector, "", 0.5))
        self.settle()
        self.settle()

    def words(self, selector: str) -> list[str]:
        return self.run(f"words({json.dumps(selector)})")

    def is_in_sight(self, selector: str, text: str = "") -> bool:
        """Whether all of the first such element that has the text is on the screen, with nothing over it."""
        return self.run(f"isInSight(having({json.dumps(selector)}, {json.dumps(text)}))")

    def screenshot(self, picture: Path) -> None:
        picture.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))


def run_in_firefox(page: Path, script: str) -> Any:
    """Runs the body of a function at the end of a page, and returns its result. Any script's error is raised."""
    watch = '<script>const errors = []; addEventListener("error", (event) => errors.push(event.message));</script>'
    test = f"""<script>{{ {HELPERS}
      let result;
      try {{ result = (() => {{ {script} }})(); }} catch (error) {{ errors.push(String(error)); }}
      dump("\\noutcome " + JSON.stringify({{ result, errors }}) + "\\n"); }}</script>"""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "page.html")
        copy.write_text(page.read_text().replace("<body>", "<body>" + watch, 1).replace("</body>", test + "</body>"))
        Path(folder, "user.js").write_text("".join(f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
                                                   for name, value in FIREFOX_PREFERENCES.items()))
        shown = subprocess.run([shutil.which("firefox-esr") or "firefox", "--headless", "--offline", "--no-remote",
                                "--profile", folder, "--window-size=1440,1000", "--screenshot", f"{folder}/page.png",
                                copy.as_uri()], env=os.environ | {"HOME": folder}, capture_output=True, text=True,
                               check=True, timeout=300).stdout
    outcome = json.loads(shown.partition("\noutcome ")[2].partition("\n")[0])
    if outcome["errors"]:
        raise AssertionError("\n".join(outcome["errors"]))
    return outcome["result"]
