"""A play that somebody is putting together. It lives only in the ids of their private controls."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_letters

from games.kings.board import ACROSS, DOWN, SIZE, Square
from games.kings.tiles import Tile, Tiles, can_turn, positions_of, turned

Place = tuple[Square, ...]
"""The squares that the picked tiles would go on."""
Pick = tuple[int, Tile]
"""A position on the rack, and its tile the way up that it is to be laid."""


@dataclass(frozen=True)
class Draft:
    rack: Tiles
    picks: tuple[Pick, ...] = ()
    place: Place = ()
    page: int | None = None
    """The page of places shown. It is None until the player asks for one, so an opening takes the centre."""

    @classmethod
    def read(cls, fields: Sequence[str], rack: Tiles) -> "Draft":
        """Read a draft from a control's arguments. One that was made for another rack comes back empty."""
        return cls.as_written(fields) if fields and fields[0] == _letters(rack) else cls(rack)

    @classmethod
    def as_written(cls, fields: Sequence[str]) -> "Draft":
        """The draft in a control's arguments, with the rack that it was made for."""
        if not fields:
            return cls(())
        letters, positions, tiles, place, page = fields
        rack = tuple(map(ascii_letters.index, letters))
        picks = tuple(zip(map(int, positions), map(ascii_letters.index, tiles), strict=True))
        squares = tuple(int(square) for square in place.split(".") if square)
        return cls(rack, picks, squares, int(page) if page else None)

    @classmethod
    def of(cls, rack: Tiles, line: Tiles, place: Place = ()) -> "Draft":
        return cls(rack, tuple(zip(positions_of(rack, line), line, strict=True)), place)

    def fields(self) -> tuple[str, ...]:
        positions = "".join(str(position) for position, _ in self.picks)
        page = "" if self.page is None else str(self.page)
        return _letters(self.rack), positions, _letters(self.line), ".".join(map(str, self.place)), page

    @property
    def line(self) -> Tiles:
        return tuple(tile for _, tile in self.picks)

    @property
    def turnable(self) -> Pick | None:
        """The 6 or 9 that was picked last."""
        return next((pick for pick in reversed(self.picks) if can_turn(pick[1])), None)

    def tapped(self, position: int) -> "Draft":
        """Add a tile to the end of the line, or take it back."""
        others = tuple(pick for pick in self.picks if pick[0] != position)
        return Draft(
            self.rack, others if others != self.picks else (*others, (position, self.rack[position]))
        )

    def turned(self) -> "Draft":
        picks = ((at, turned(tile)) if (at, tile) == self.turnable else (at, tile) for at, tile in self.picks)
        return Draft(self.rack, tuple(picks))

    def reordered(self, line: Tiles) -> "Draft":
        """The same picks in another order, and perhaps the other way up."""
        positions = [self.picks[at][0] for at in positions_of(self.line, line)]
        return Draft(self.rack, tuple(zip(positions, line, strict=True)))

    def at(self, place: Place) -> "Draft":
        return replace(self, place=place)

    def on_page(self, page: int) -> "Draft":
        return Draft(self.rack, self.picks, page=page)


def direction_of(place: Place) -> int | None:
    """The play's direction, which a lone tile does not have."""
    if len(place) == 1:
        return None
    return ACROSS if place[0] // SIZE == place[1] // SIZE else DOWN


def _letters(tiles: Tiles) -> str:
    return "".join(ascii_letters[tile] for tile in tiles)
