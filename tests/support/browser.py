"""Opens pages in headless Chromium, each in frames as wide as a small phone and a desktop, and reports what it saw."""

import json
import os
import shutil
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import lxml.html

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE, DESKTOP = 360, 1200
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--hide-scrollbars",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]
SURVEY = """<script>
const local = address => address.replace(location.origin + "/", "");
const hasText = element => [...element.childNodes].some(node => node.nodeType == 3 && node.data.trim());
const sizeOfText = element => parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.()?.a ?? 1);
function survey(frame) {
  const page = frame.contentDocument, all = selector => [...page.querySelectorAll(selector)];
  all("details").forEach(folded => folded.open = true);
  return {
    width: page.documentElement.scrollWidth,
    scrolling_tables: all("div:has(> table)").filter(box => box.scrollWidth > box.clientWidth).length,
    requests: frame.contentWindow.performance.getEntriesByType("resource").map(entry => local(entry.name)),
    smallest_text: Math.min(...all("body *").filter(hasText).map(sizeOfText)),
    spilling: all("td, th, li, nav a").filter(cell => cell.scrollWidth > cell.clientWidth + 1).map(c => c.innerText),
    tags: all("body *").map(element => element.localName),
    text: page.body.innerText,
  };
}
onload = () => {
  const seen = [...document.querySelectorAll("iframe")].map(frame => [local(frame.src), +frame.width, survey(frame)]);
  document.body.textContent = JSON.stringify(seen);
};
</script>"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def served(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def _final_page(address, folder):
    command = [CHROMIUM, *FLAGS, f"--user-data-dir={folder / 'profile'}", "--dump-dom", address]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=400)
    assert done.returncode == 0, done.stderr
    return lxml.html.fromstring(done.stdout)


def evaluate(path, expression, fragment=""):
    """Opens a copy of a page from disk, and returns the value of a JavaScript expression once it has loaded."""
    script = f"<script>onload = () => document.body.textContent = JSON.stringify({expression})</script>"
    copy = path.with_name(f"tested-{path.name}")
    copy.write_text(path.read_text("utf-8") + script, "utf-8")
    return json.loads(_final_page(copy.as_uri() + fragment, path.parent).body.text)


def survey(folder, names):
    """By each page's name and width. Addresses are given relative to the folder."""
    frames = "".join(f'<iframe src="{n}" width="{w}" height="640"></iframe>' for n in names for w in (PHONE, DESKTOP))
    (folder / "survey.html").write_text(f'<!doctype html><meta charset="utf-8">{SURVEY}<body>{frames}', "utf-8")
    with served(folder) as address:
        page = _final_page(f"{address}/survey.html", folder)
    return {(name, width): seen for name, width, seen in json.loads(page.body.text)}
