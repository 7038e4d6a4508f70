"""The things of the game, as they appear on the lawn and on the cards."""

import math
from functools import lru_cache

from games.contract import Seat
from games.roquet.commentary import PEG_LETTERS, roquets, standing
from games.roquet.state import Lawn
from images.palette import CREAM, DEEP_FELT, GOLD, NIGHT, RED, Colour
from images.roquet.colours import BLACK, BLUE, PALETTE, PEGS, WOOD, YELLOW
from images.sketch import Point, Sketch, Sprite

PEG_SIZE = 64
"""A peg's sprite, with room for a ring or a star."""


def draw_arch(sketch: Sketch, foot: Point, width: float, height: float, ink: Colour, wire: float) -> None:
    """`foot` is on the ground, midway between the legs."""
    x, y = foot
    radius = min(width / 2, height * 0.6)
    bend = [(radius * (1 - math.cos(turn)), radius * (1 - math.sin(turn))) for turn in _QUARTER]
    left = [(x - width / 2, y), *((x - width / 2 + across, y - height + down) for across, down in bend)]
    sketch.line([*left, *((2 * x - across, down) for across, down in reversed(left))], ink, wire)


def draw_stake(sketch: Sketch, foot: Point, width: float, height: float) -> None:
    left, top, band = foot[0] - width / 2, foot[1] - height, height * 0.14
    sketch.rounded((left - 1.5, top - 1.5, width + 3, height + 3), width * 0.45, NIGHT)
    sketch.rounded((left, top, width, height), width * 0.4, CREAM)
    for place, colour in enumerate((BLUE, RED, BLACK, YELLOW), start=1):
        sketch.rounded((left, top + place * band, width, band + 0.5), 0, colour)


def draw_ball(sketch: Sketch, at: Point, radius: float, colour: Colour) -> None:
    sketch.circle(at, radius, colour, NIGHT, 1.5)
    shine = radius * 0.66
    sketch.arc((at[0] - shine, at[1] - shine, 2 * shine, 2 * shine), 195, 255, CREAM, radius * 0.16)


def draw_mallet(sketch: Sketch, head: Point, size: float) -> None:
    """Swung from the upper left, with its face to the right."""
    cos, sin = math.cos(-0.35), math.sin(-0.35)

    def block(left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
        corners = ((left, top), (right, top), (right, bottom), (left, bottom))
        turned = ((x * cos - y * sin, x * sin + y * cos) for x, y in corners)
        sketch.polygon([(head[0] + x * size, head[1] + y * size) for x, y in turned], colour)

    for rim, colour in ((0.025, NIGHT), (0, WOOD)):
        block(-0.04 - rim, -0.9 - rim, 0.04 + rim, 0, colour)
        block(-0.3 - rim, -0.13 - rim, 0.3 + rim, 0.13 + rim, colour)
    for stripe in (-0.22, 0.15):
        block(stripe, -0.13, stripe + 0.07, 0.13, CREAM)


def draw_star(
    sketch: Sketch, at: Point, radius: float, colour: Colour, rays: int = 5, waist: float = 0.48
) -> None:
    spokes = ((math.pi * spoke / rays, radius * (waist if spoke % 2 else 1)) for spoke in range(2 * rays))
    sketch.polygon(
        [(at[0] + math.sin(a) * reach, at[1] - math.cos(a) * reach) for a, reach in spokes], colour
    )


def draw_arrowhead(sketch: Sketch, tip: Point, heading: float, size: float, ink: Colour, wire: float) -> None:
    left, right = (
        (tip[0] - math.cos(heading + flare) * size, tip[1] - math.sin(heading + flare) * size)
        for flare in (-0.7, 0.7)
    )
    sketch.line([left, tip, right], ink, wire)


@lru_cache(maxsize=200)
def peg_sprite(seat: Seat | None, partners: bool, standing: str, ground: Colour) -> Sprite:
    """A lettered peg: ringed in position, spiked when roqueted, starred as a rover, hollow when out."""
    sketch, middle = Sketch(PEG_SIZE, PEG_SIZE), PEG_SIZE / 2
    colour, ink = (DEEP_FELT, CREAM) if seat is None else PEGS[seat]
    letter, square = ("", False) if seat is None else (PEG_LETTERS[seat], partners and seat % 2 == 1)

    def disc(radius: float, fill: Colour) -> None:
        corner = radius - 13 if square else radius
        sketch.rounded((middle - radius, middle - radius, 2 * radius, 2 * radius), corner, fill)

    if standing == "in position":
        disc(29, NIGHT)
        disc(28, GOLD)
    elif standing == "roqueted":
        draw_star(sketch, (middle, middle), 32, CREAM, rays=12, waist=0.7)
    disc(22.5, NIGHT)
    disc(21, CREAM)
    disc(19, colour)
    if standing in ("staked out", "put out", "resigned"):
        disc(21, colour)
        disc(17.5, NIGHT)
        ink = CREAM
    sketch.text((middle, middle + 10), letter, 31, ink, "Bold")
    if standing in ("rover", "home"):
        draw_star(sketch, (middle + 17, middle - 16), 15, NIGHT)
        draw_star(sketch, (middle + 17, middle - 16), 11.5, GOLD)
    return sketch.finish(PALETTE, ground)


def peg_looks(lawn: Lawn) -> list[str]:
    """The `standing` with which each peg is drawn."""
    victims = roquets(lawn)
    looks = [standing(lawn, seat) or ("roqueted" if seat in victims else "") for seat in lawn.seats]
    if lawn.ending == "home":
        looks[lawn.turn] = "home"
    return looks


_QUARTER = [math.pi / 2 * part / 12 for part in range(13)]
