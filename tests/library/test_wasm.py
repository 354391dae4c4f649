"""fastnono.wasm and its JavaScript module, in node and in a browser."""

import gzip
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec

import pytest

import fastnono
from fastnono._base import limits
from tests.library.builds import HERE, lack, need, output_of
from tests.library.cases import answers, cases, input_for_node
from tests.release.pages import chromium
from tests.support import ROOT

pytestmark = pytest.mark.slow

PAGE = """<!doctype html><pre id="answer"></pre>
<script type="module">
  import { load } from "./fastnono.mjs";
  const show = (lines) => (document.getElementById("answer").textContent = lines.join("\\n"));
  try {
    const [engine, puzzle] = [await load(), await (await fetch("puzzle.json")).json()];
    show([engine.check(puzzle, { timeout: 60 }).verdict, ...engine.solve(puzzle)]);
  } catch (error) {
    show([error]);
  }
</script>
"""


def test_pythons_answers(wasm):
    pairs = zip(cases(), answers(), strict=True)
    some, expected = zip(*(pair for pair in pairs if pair[0].call != "solve_sets"), strict=True)
    assert len(some) > 1000
    printed = output_of("node", HERE / "answers.mjs", wasm, input=input_for_node(some))
    assert printed.splitlines() == list(expected)


def test_errors_memory_and_iterators(wasm):
    output_of("node", "--expose-gc", HERE / "engine.test.mjs", env={"PREFIX": str(wasm)})


def test_the_module_has_the_packages_limits(wasm):
    text = (wasm / "fastnono.mjs").read_text()
    found = re.findall(r"(MAX_\w+) = (\d+)(?: \*\* (\d+))?", text)
    assert {name: int(base) ** int(power or 1) for name, base, power in found} == {
        name: getattr(limits, name) for name in ("MAX_LENGTH", "MAX_SIDE", "MAX_COLOR")
    }


def test_the_size(wasm):
    assert len(gzip.compress((wasm / "fastnono.wasm").read_bytes())) <= 150_000


def test_the_types(wasm, tmp_path):
    need("tsc")
    for path in (wasm / "fastnono.d.mts", HERE / "typed.mts"):
        shutil.copy(path, tmp_path)
    options = ["--strict", "--noEmit", "--module", "node16", "--target", "es2022"]
    output_of("tsc", *options, "--lib", "es2022", "--skipDefaultLibCheck", tmp_path / "typed.mts")


def test_in_a_browser(wasm, tmp_path):
    need("chromium", "chromedriver")
    if not find_spec("selenium"):
        lack("selenium is not installed")
    from selenium.webdriver.support.wait import WebDriverWait

    puzzle = fastnono.load(ROOT / "examples" / "lighthouse.non")
    site = shutil.copytree(wasm, tmp_path / "site")
    fastnono.save(puzzle, site / "puzzle.json")
    (site / "index.html").write_text(PAGE)

    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, chromium() as browser:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            browser.get(f"http://127.0.0.1:{server.server_port}/")
            answer = browser.find_element("id", "answer")
            shown = WebDriverWait(browser, 60).until(lambda _: answer.text)
        finally:
            server.shutdown()
    assert shown == f"unique\n{fastnono.solve(puzzle)}"
