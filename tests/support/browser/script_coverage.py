"""`--script-coverage FOLDER` saves which parts of the module's JavaScript each test ran.

The files are in the form that Node writes to `NODE_V8_COVERAGE`, which coverage tools read.
"""

import json
import os
import re
from pathlib import Path
from uuid import uuid4

import pytest
from playwright.sync_api import BrowserContext, Page

MODULE = Path(__file__).parents[3] / "foundry-module" / "epbridge" / "module"
SERVED = re.compile(r"/modules/epbridge/module/(.+\.mjs)$")


def pytest_addoption(parser):
    parser.addoption("--script-coverage", type=Path, metavar="FOLDER", help=__doc__.split("\n")[0])


@pytest.fixture(autouse=True, scope="session")
def script_coverage(request):
    """Chromium forgets a page's coverage when the page goes, so it is read just before."""
    folder = request.config.getoption("--script-coverage")
    if folder is None:
        yield
        return
    folder.mkdir(parents=True, exist_ok=True)
    sessions = {}
    new_page = BrowserContext.new_page

    def save(*pages):
        for page in pages:
            if (session := sessions.get(page)) and not page.is_closed():
                scripts = [
                    script | {"url": (MODULE / served[1]).as_uri()}
                    for script in session.send("Profiler.takePreciseCoverage")["result"]
                    if (served := SERVED.search(script["url"]))
                ]
                if scripts:
                    found = {"test": os.environ["PYTEST_CURRENT_TEST"], "result": scripts}
                    (folder / f"coverage-{uuid4()}.json").write_text(json.dumps(found))

    def open_measured(context):
        page = new_page(context)
        sessions[page] = context.new_cdp_session(page)
        sessions[page].send("Profiler.enable")
        sessions[page].send("Profiler.startPreciseCoverage", {"callCount": True, "detailed": True})
        return page

    def saving_first(method):
        def saving(owner, *arguments, **options):
            save(*getattr(owner, "pages", [owner]))
            return method(owner, *arguments, **options)

        return saving

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BrowserContext, "new_page", open_measured)
        patch.setattr(BrowserContext, "close", saving_first(BrowserContext.close))
        for name in ("close", "goto", "reload"):
            patch.setattr(Page, name, saving_first(getattr(Page, name)))
        yield
