"""`python -m tests.support.demo` is `parlour`, with the same deals every time."""

import re
import subprocess
import sys
from contextlib import contextmanager

from bot.cli import main
from games.catalogues import ENGLISH
from tests import CHECKOUT
from tests.support.deals import fixed_deals


@contextmanager
def demo_address(database, language=ENGLISH):
    options = ["--no-browser", "--database", database, "--language", language]
    command = [sys.executable, "-m", "tests.support.demo", "demo", *options]
    with subprocess.Popen(command, cwd=CHECKOUT, stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = re.search(r"http://127\.0\.0\.1\S+", demo.stdout.readline())
            assert address, "The demo did not start. Its error is in the captured output."
            yield address[0]
        finally:
            demo.terminate()
    assert demo.returncode == 0


if __name__ == "__main__":
    for setting in fixed_deals("demo"):
        setattr(*setting)
    main()
