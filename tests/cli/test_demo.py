"""The demo without a browser, so that it is also tried on the lowest versions of its libraries."""

from urllib.request import ProxyHandler, build_opener

from tests.support.demo import demo_address


def test_the_demo_starts_and_serves_its_page(tmp_path):
    with demo_address(tmp_path / "demo.db") as address, build_opener(ProxyHandler({})).open(address) as page:
        assert b"channel-message-list" in page.read()
