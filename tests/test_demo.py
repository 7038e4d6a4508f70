"""The demo in a real browser, as a newcomer meets it."""

import re

import pytest

from tests.support.browser import demo_page

pytestmark = pytest.mark.browser


def move(demo):
    if demo.button("Next match").count():
        return demo.press("Next match")
    demo.be(demo.mover())
    return demo.press(
        next(each for each in ("Heads", "Bat", "Concede", "Play out turn") if demo.button(each).count())
    )


def test_a_series_of_quick_matches_is_played_and_its_tally_outlasts_a_restart(tmp_path):
    with demo_page(tmp_path / "demo.db") as demo:
        assert "/cricket challenge" in demo.text()
        demo.slash("cricket challenge", opponent="Bob", format="quick", series=3)
        demo.be("Bob")
        demo.press("Accept")
        while not demo.button("Rematch").count():
            assert not move(demo)["rejected"]
        picture = demo.page.get_by_role("img", name=re.compile("^Scorecard")).last
        assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") == 720
        winner = re.search(r"(\w+) wins the series|ends level", demo.text())[1]
    with demo_page(tmp_path / "demo.db") as demo:
        demo.slash("cricket series")
        demo.expect_text(
            {"Ann": "series won 1, lost 0", "Bob": "series won 0, lost 1", None: "drawn 1"}[winner]
        )


def test_the_clocks_run_without_a_press(tmp_path):
    with demo_page(tmp_path / "demo.db") as demo:
        demo.slash("cricket solo")
        demo.press("Auto-play")
        before = demo.text()
        demo.page.locator("#channel-message-list").filter(
            has_not_text=re.findall(r".*bowled.*|.*toss.*", before)[-1]
        ).wait_for()
        assert "Auto-play is on for Ann" in demo.text()
