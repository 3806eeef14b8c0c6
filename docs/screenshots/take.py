"""Takes the manual's pictures from the running product: `make screenshots`, or `make screenshots ARGS=demo`.

Each module in `scenes/` has a `take(studio)`.
"""

import os
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from docs.screenshots.studio import Studio
from tests.browser.room import launch

SCENES = sorted(path.stem for path in Path(__file__).with_name("scenes").glob("*.py"))

with sync_playwright() as playwright, launch(playwright) as chromium:
    for name in sys.argv[1:] or SCENES:
        with TemporaryDirectory() as scratch:
            os.environ["COMPANION_HOME"] = str(Path(scratch, "home"))
            import_module(f"docs.screenshots.scenes.{name}").take(Studio(chromium, Path(scratch)))
        print(name)
