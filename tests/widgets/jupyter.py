"""A private JupyterLab that reaches no network, and a person's hands on it."""

import json
import os
import re
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect

CHECKOUT = Path(__file__).resolve().parents[2]
PATIENCE = 60_000
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "extensionmanager-extension/plugin": {"enabled": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}

CROSSING = """(grid, headings) => {
    const [row, column] = headings.map(heading => [...grid.querySelectorAll("text")]
        .find(text => text.textContent === heading).getBoundingClientRect());
    return [column.x + column.width / 2, row.y + row.height / 2];
}"""


@contextmanager
def jupyterlab(folder):
    """Serve `folder`, and give the server's address and token."""
    private, token = folder / ".private", secrets.token_hex()
    for plugin, values in SETTINGS.items():
        file = private / "settings/@jupyterlab" / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    places = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
    }
    environment = {name: str(private / place) for name, place in places.items()}
    environment |= {"JUPYTER_TOKEN": token, "PYTHONPATH": str(CHECKOUT)}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--ServerApp.terminals_enabled=False",
        "--LanguageServerManager.autodetect=False",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        "--LabApp.news_url=None",
        "--LabApp.expose_app_in_browser=True",
    ]
    command, log = [sys.executable, "-m", "jupyterlab", *options], private / "log"
    with log.open("w") as output:
        server = subprocess.Popen(
            command, cwd=folder, env=os.environ | environment, stdout=output, stderr=output
        )
    try:
        give_up = time.monotonic() + PATIENCE / 1000
        while not (pages := list((private / "runtime").glob("jpserver-*-open.html"))):
            assert server.poll() is None and time.monotonic() < give_up, log.read_text()
            time.sleep(0.1)
        details = json.loads(Path(str(pages[0]).replace("-open.html", ".json")).read_text())
        yield f"http://127.0.0.1:{details['port']}", token
    finally:
        server.terminate()
        server.wait()


class Notebook:
    """One open notebook. Anything that it asks of another server is refused, and is a fault."""

    def __init__(self, browser, folder, server, cells=()):
        address, token = server
        cells = [*cells, nbformat.v4.new_code_cell()]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "a.ipynb")
        context = browser.new_context(
            has_touch=True, permissions=["clipboard-read", "clipboard-write"]
        )
        context.set_default_timeout(PATIENCE)
        expect.set_options(timeout=PATIENCE)
        self.page, self.faults, self.folder = context.new_page(), [], folder
        context.route(
            lambda url: not url.startswith(f"{address}/"),
            lambda route: (self.faults.append(route.request.url), route.abort()),
        )
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.resize(1024)
        self.page.goto(f"{address}/doc/tree/a.ipynb?token={token}")
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
        )
        self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def restart_kernel(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        self.wait_for_kernel()

    def save_and_reload(self):
        """As a notebook that its reader trusts, in which Jupyter looks for the widgets."""
        self.page.evaluate("""() => {
            const {context} = jupyterapp.shell.currentWidget;
            for (const cell of context.model.cells) cell.trusted = true;
            return context.save();
        }""")
        self.page.reload()
        self.wait_for_kernel()

    def resize(self, width):
        self.page.set_viewport_size({"width": width, "height": 768 if width > 600 else 844})

    def theme(self, name):
        command = "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})"
        self.page.evaluate(command, f"JupyterLab {name}")
        expect(self.page.locator("body")).to_have_attribute(
            "data-jp-theme-name", f"JupyterLab {name}"
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def start(self, code):
        """Type code into the last cell and run it. Gives the cell."""
        cells = self.page.locator(".jp-Notebook .jp-CodeCell")
        cell = cells.nth(cells.count() - 1)
        editor = cell.locator(".cm-content")
        editor.fill(code)
        expect(cell).to_have_class(re.compile("jp-mod-active"))
        expect(editor).to_have_text(code)
        editor.press("Shift+Enter")
        return cell

    def run(self, code):
        """Gives the cell's output, once it has finished."""
        cell = self.start(code)
        cell.locator(".jp-InputPrompt").filter(has_text=re.compile(r"\d")).wait_for(
            state="attached"
        )
        return cell.locator(".jp-OutputArea")


class Hands:
    """Works one widget by mouse, finger and key."""

    def __init__(self, output):
        self.root, self.page = output.locator(".sm-play"), output.page
        self.grid, self.notice = self.root.locator(".sm-grid"), self.root.get_by_role("status")
        self.grid.locator("svg").wait_for()
        self.root.evaluate("root => root.scrollIntoView()")

    def spot(self, cell):
        """Where a cell is on the screen, going by the row and column numbers as a person would."""
        return self.grid.evaluate(CROSSING, re.findall(r"[rc]\d+", cell))

    def click(self, cell, keys=""):
        self.page.mouse.click(*self.spot(cell))
        self.keys(keys)

    def drag(self, cells):
        first, *others = map(self.spot, cells.split())
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for spot in others:
            self.page.mouse.move(*spot)
        self.page.mouse.up()

    def edge(self, one, other):
        return [(a + b) / 2 for a, b in zip(self.spot(one), self.spot(other), strict=True)]

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def ask_for_hint(self):
        self.button("Hint").click()
        self.button("Tell me more").click()
        self.button("Show the step").click()
        expect(self.button("Apply")).to_be_enabled()

    def take_hint(self):
        self.keys("Enter")
        expect(self.button("Apply")).to_be_disabled()

    def says(self, words):
        expect(self.notice).to_contain_text(words)

    def reads(self, words):
        """What a screen reader is told of the selected cell."""
        expect(self.root.locator(".sm-spoken")).to_have_text(words)
