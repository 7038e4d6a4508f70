"""Playing Kings Cribbage through SimCord."""

import re

from games.kings.board import square_name
from games.kings.tiles import upright
from tests.support import messages
from tests.support.club import answered, panel


async def begin(club, people=2, state=None, levels=(), **options):
    await club.slash(club.ann, "kings start", **options)
    for member in club.members[1:people]:
        await club.press(member, "Join")
    for level in levels:
        await club.press(club.ann, "Add computer")
        menus = [menu for menu in messages.menus(club.board()).values() if level in menu.values()]
        await club.pick(club.ann, next(label for label, value in menus[-1].items() if value == level))
    await club.press(club.ann, "Start")
    if state:
        club.stack(state)


def mover(club):
    return getattr(club, re.search(r"\*\*(\w+) to play", club.text())[1].lower())


class Rack:
    """A member's private panel."""

    def __init__(self, club, member, message):
        self.club, self.member, self.message = club, member, message

    @classmethod
    async def open(cls, club, member, label="My rack"):
        return cls(club, member, panel(await club.press(member, label)))

    @property
    def text(self):
        return messages.text(self.message)

    @property
    def buttons(self):
        return messages.buttons(self.message)

    @property
    def places(self):
        return {label: custom_id for label, custom_id in self.buttons.items() if ":place:" in custom_id}

    async def press(self, start):
        label = next(label for label in self.buttons if label.startswith(start))
        return await self.club.press(self.member, label, self.message)

    async def tap(self, *positions):
        for position in positions:
            parts = messages.components(self.message)
            tiles = [each["custom_id"] for each in parts if each.get("emoji")]
            answered(await self.member.click(self.message, custom_id=tiles[position]))

    async def lay(self, rack, placing):
        await self.draft(rack, placing)
        await self.press("Play for")

    async def draft(self, rack, placing):
        """Set up a chosen play by taps, finding its place from the numbers on the picture."""
        left = list(rack)
        for _, tile in placing:
            position = left.index(upright(tile))
            left[position] = None
            await self.tap(position)
            if tile != upright(tile):
                await self.press("Turn 6 to 9")
        first, last = placing[0][0], placing[-1][0]
        if "Elsewhere" in self.buttons:
            await self.press("Elsewhere")
        way = f"· {square_name(first)}" if first == last else "→" if last - first < 13 else "↓"
        while self.places:
            number = re.search(rf"(\d+) is {square_name(first)}\b", messages.alt_text(self.message))
            if number and f"{number[1]} {way}" in self.places:
                await self.press(f"{number[1]} {way}")
                break
            await self.press("More places")
