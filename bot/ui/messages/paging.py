"""Long lists, a page at a time."""

from bot.ui.messages.screen import Button, control

PAGE_SIZE = 10


def pager(page: int, more: bool, area: str, verb: str, *args: object) -> list[Button]:
    """Previous and Next, whose last argument is the page. To know if there is `more`, fetch one extra row."""
    if page == 0 and not more:
        return []
    return [
        Button("Previous", control(area, verb, *args, page - 1), disabled=page == 0),
        Button("Next", control(area, verb, *args, page + 1), disabled=not more),
    ]
