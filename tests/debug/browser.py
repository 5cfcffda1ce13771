"""Opens a page in headless Chromium, with a script of the test's added to it."""
import html
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
         *(["--no-sandbox"] if os.geteuid() == 0 else [])]

# What a test's script can use. It acts only as a reader would, and sees only the document.
HELPERS = """
const all = (selector) => [...document.querySelectorAll(selector)];
const words = (selector) => all(selector).map((found) => found.textContent.trim());
const having = (selector, text) => all(selector).find((found) => found.textContent.includes(text));
const click = (target) => target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
const press = (key, more) =>
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, ...more }));
const type = (text) => {
  document.activeElement.value = text;
  document.activeElement.dispatchEvent(new Event("input"));
};
"""


def open_page(page: Path, script: str, *flags: str) -> object:
    """Runs the body of a function once the page has loaded, and returns its result. Any script's error is raised."""
    watch = '<script>const errors = []; addEventListener("error", (event) => errors.push(event.message));</script>'
    test = f"""<script>{HELPERS}
      let result;
      try {{ result = (() => {{ {script} }})(); }} catch (error) {{ errors.push(error.stack); }}
      document.body.dataset.outcome = JSON.stringify({{ result, errors }});</script>"""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "page.html")
        copy.write_text(page.read_text().replace("<body>", "<body>" + watch, 1).replace("</body>", test + "</body>"))
        chromium = shutil.which("chromium") or "chromium-browser"
        shown = subprocess.run([chromium, *FLAGS, f"--user-data-dir={folder}/profile",
                                "--window-size=1440,1200", "--dump-dom", *flags, copy.as_uri()],
                               capture_output=True, text=True, check=True, timeout=300).stdout
    outcome = json.loads(html.unescape(re.search(r'<body data-outcome="([^"]*)"', shown)[1]))
    if outcome["errors"]:
        raise AssertionError("\n".join(outcome["errors"]))
    return outcome.get("result")
