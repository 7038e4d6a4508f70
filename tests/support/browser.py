"""The demo, as a process of its own, played in Chromium."""

import re
import shutil
from contextlib import contextmanager, suppress
from functools import cache, partial

import pytest
from babel.messages.pofile import read_po
from playwright.sync_api import Error as BrowserError
from playwright.sync_api import expect, sync_playwright

from games.catalogues import ENGLISH
from tests import CHECKOUT
from tests.support.demo import demo_address

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PHONE = (390, 844)
ONE_SCREEN = 620
also_in_german = pytest.mark.parametrize("language", [ENGLISH, "de"])
"""German is the longest of the languages."""
_OFFER_OR_PING = ("Learn it", "has begun", "Show the board", "See the challenge", "Take my turn")

# A chat rests at its bottom, so this is where an element would be with the chat scrolled right down.
_HIDDEN_PIXELS = """element => {
    let chat = element.closest("#channel-message-list");
    while (!/auto|scroll/.test(getComputedStyle(chat).overflowY)) chat = chat.parentElement;
    const below = chat.scrollHeight - chat.clientHeight - chat.scrollTop;
    const above = chat.getBoundingClientRect().top - element.getBoundingClientRect().top;
    return Math.max(0, Math.floor(above + below));
}"""

# One step looks and measures, so that no redrawing comes between. It gives 0 until the pictures have loaded.
_HEIGHT = """message => {
    const pictures = [...message.querySelectorAll("img.gallery-image")];
    pictures.forEach(picture => picture.scrollIntoViewIfNeeded());
    return pictures.every(picture => picture.naturalWidth) ? message.getBoundingClientRect().height : 0;
}"""

expect.set_options(timeout=30_000)


@cache
def _catalogue(language):
    """Each form of each message, with each form of its translation."""
    with (CHECKOUT / "bot" / "locales" / language / "LC_MESSAGES" / "messages.po").open("rb") as file:
        forms = [(m.id, m.string) if m.pluralizable else ([m.id], [m.string]) for m in read_po(file)]
    return [
        (english, each) for sources, translations in forms for english in sources for each in translations
    ]


def _pattern(message, values):
    """For a message as it is shown. Values are patterns, and a missing one matches anything."""
    shown = re.escape(re.sub(r"[*`]", "", message)).replace(r"\ ", r"\s")
    return re.sub(r"\\{(\w+)[^}]*}", lambda found: f"(?:{values.get(found[1], '.+?')})", shown)


class DemoPage:
    """Labels and words are given in English, whatever language the demo is in."""

    def __init__(self, page, language=ENGLISH):
        self.page, self.language, self._actions = page, language, []
        page.on(
            "request", lambda request: request.url.endswith("/api/action") and self._actions.append(request)
        )
        self.settle()

    def wording(self, *parts, **values):
        """A pattern for those parts of messages or, in another language, for any message that has one."""
        if self.language != ENGLISH:
            parts = [each for english, each in _catalogue(self.language) if any(p in english for p in parts)]
        assert parts, "no message has those words"
        return re.compile("|".join(_pattern(each, values) for each in parts))

    def _named(self, label):
        """How to find a button. A label that is no message, such as a member's name, is as it is."""
        catalogue = [] if self.language == ENGLISH else _catalogue(self.language)
        labels = [_pattern(each, {}) for english, each in catalogue if english == label]
        name = re.compile(f"^({'|'.join(labels)})$".replace("/", r"\/")) if labels else label
        return {"role": "button", "name": name, "exact": True}

    def settle(self):
        # The page's security policy rules out Playwright's own `wait_for_function`.
        for _ in range(1000):
            if self.page.evaluate(
                "() => window.simcordPreview?.ready && !window.simcordPreview.pendingAction"
            ):
                return
            self.page.wait_for_timeout(20)
        raise TimeoutError("the demo's page did not settle")

    def act(self, deed, tries=3):
        """Do something that goes to the bot, and wait for the page to show its answer.

        Like a person, it tries again if the control was redrawn under the finger, so that nothing was done.
        """
        for _ in range(tries):
            self.settle()
            sent = len(self._actions)
            deed()
            for _ in range(100):
                if len(self._actions) > sent:
                    break
                self.page.wait_for_timeout(20)
            else:
                continue
            answer = self._actions[-1].response().json()
            self.settle()
            if not answer["rejected"]:
                return answer
        raise AssertionError(f"the page did not take the action:\n{self.text()[-600:]}")

    def be(self, name):
        picker = self.page.locator("#viewer-picker")
        if name not in picker.locator("option:checked").inner_text():
            value = picker.locator("option", has_text=name).get_attribute("value")
            self.act(lambda: picker.select_option(value))

    def slash(self, command, **options):
        composer = self.page.locator("#channel-composer")
        composer.locator("textarea").fill(f"/{command}")
        popup = composer.locator(".command-popup").get_by_role("option")
        popup.filter(has_text=f"/{command}").first.click()
        for name, value in options.items():
            field = composer.get_by_role("combobox", name=re.compile(rf"^{name}\b")).or_(
                composer.get_by_role("textbox", name=re.compile(rf"^{name}\b"))
            )
            if not field.count():
                composer.locator(".command-ghost").click()
                popup.filter(has_text=re.compile(rf"^\s*{name}")).first.click()
            field.fill(str(value))
            self.page.wait_for_timeout(500)
            self.settle()
            if (choice := popup.filter(has_text=str(value)).first).is_visible():
                choice.click()
        self.settle()
        return self.act(partial(composer.locator("#send-message").dispatch_event, "click"))

    def button(self, label):
        return self.page.locator("#channel-message-list").get_by_role(**self._named(label))

    def press(self, label):
        return self.act(self.button(label).last.click)

    def _open_menu(self):
        self.page.locator("#channel-message-list > article").last.get_by_role("combobox").click()
        self.settle()
        return self.page.locator(".select-option")

    def choices(self):
        """Those of the last message's menu."""
        labels = [each.partition("\n")[0] for each in self._open_menu().all_inner_texts()]
        self.page.keyboard.press("Escape")
        return labels

    def pick(self, label):
        return self.act(lambda: self._open_menu().get_by_text(label, exact=True).click())

    def text(self):
        return self.page.locator("#channel-message-list").inner_text()

    def _moving_picture(self):
        return self.page.get_by_alt_text(self.wording("Moving picture."))

    def is_moving(self):
        return bool(self._moving_picture().count())

    def wait_for_motion(self):
        """After a press on a panel, the board changes a moment later."""
        with suppress(BrowserError):
            self._moving_picture().wait_for(state="attached", timeout=3000)

    def rest(self):
        """Wait until no picture is moving."""
        for _ in range(300):
            if not self.is_moving():
                return self.settle()
            self.page.wait_for_timeout(50)
        raise TimeoutError("the board never came to rest")

    def skip_motion(self):
        """Move the demo's board on with a press, unless it comes to rest first."""
        moving = self.page.locator("article", has=self._moving_picture())
        if self.is_moving():
            # From the player who has just played, the main button only skips.
            with suppress(BrowserError):
                moving.locator(".component-button").first.click(timeout=1000)
        self.rest()

    def message_with(self, label):
        """The newest message that has that button."""
        button = self.page.get_by_role(**self._named(label))
        return self.page.locator("#channel-message-list > article").filter(has=button).last

    def height(self, message=None):
        """Of a whole message, from its author's name to its last button. The default is the newest screen."""
        articles = self.page.locator("#channel-message-list > article")
        message = message or articles.filter(has_not_text=self.wording(*_OFFER_OR_PING)).last
        for _ in range(600):
            if height := message.evaluate(_HEIGHT):
                return height
            self.page.wait_for_timeout(50)
        raise TimeoutError("the message's pictures never loaded")

    def out_of_view(self, label):
        """How many pixels of the newest picture, or of that button, a member must scroll to see."""
        picture = self.page.locator("#channel-message-list img.gallery-image").last
        expect(picture).not_to_have_js_property("naturalWidth", 0)
        return max(each.evaluate(_HIDDEN_PIXELS) for each in (picture, self.button(label).last))

    def assert_in_view(self, label):
        """The page takes a moment to drop a deleted message, so this looks more than once."""
        for _ in range(150):
            with suppress(BrowserError):
                if not (hidden := self.out_of_view(label)):
                    return
            self.page.wait_for_timeout(100)
        hidden = self.out_of_view(label)
        assert not hidden, (
            f"{hidden} px of the picture or of {label} are off the screen:\n{self.text()[-600:]}"
        )

    def mover(self):
        return re.findall(r"(\w+)'s time runs out", self.text())[-1]

    def expect_gone(self, text, seconds=30):
        messages = self.page.locator("#channel-message-list")
        expect(messages).not_to_contain_text(self.wording(text), timeout=seconds * 1000)
        self.settle()

    def expect_words(self, *parts, **values):
        self.expect_text(self.wording(*parts, **values))

    def expect_text(self, pattern, seconds=30):
        expect(self.page.locator("#channel-message-list")).to_contain_text(
            re.compile(pattern), timeout=seconds * 1000
        )


@contextmanager
def demo_page(database, width=900, height=1200, language=ENGLISH):
    with demo_address(database, language) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": width, "height": height})
        page.goto(address)
        yield DemoPage(page, language)
