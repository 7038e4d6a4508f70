"""The board in motion: cards land, the peg travels through its arches, and a roquet sends a rival flying."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.roquet import course
from games.roquet.actions import Advance, Roquet, StakeRoquet
from games.roquet.beats import OPENING_SECONDS, Beat, beats_between, closing_seconds
from games.roquet.state import Lawn, View
from images.canvas import Area
from images.motion import SHORTEST_FRAME, Animation, MovingPicture
from images.roquet import band, pieces, roster, track
from images.roquet.board import describe, lay_out
from images.roquet.stage import Stage
from images.roquet.track import Spot

_FRAME_SECONDS = 0.04
# Besides the peg's own frames, a card's time must cover the card and the score.
_OTHER_PATCHES_SECONDS = 2 * SHORTEST_FRAME
_BACKSWING, _TOUCHING, _KNOCKED = 100, 40, 110
_EDGE = 40


def draw_motion(before: View, after: View, names: Sequence[str]) -> MovingPicture:
    """The alt text describes the first frame, so that it gives nothing away."""
    beats = beats_between(before.lawn, after.lawn)
    first = replace(before, lawn=beats[0].before)
    film = _Film(first, names)
    film.animation.hold(OPENING_SECONDS)
    for beat in beats:
        film.play(beat)
    film.close(after.lawn)
    film.animation.hold(closing_seconds(beats))
    return film.animation.finish(describe(first, names))


class _Film:
    def __init__(self, first: View, names: Sequence[str]) -> None:
        self._names, self._canvas = names, lay_out(first, names)
        self._band_top = roster.roster_height(first.lawn)
        self._headline_is_up = False
        self._tiles = [roster.tile_of(first.lawn, seat, names[seat]) for seat in first.lawn.seats]
        self.animation = Animation(self._canvas)
        self._stage = Stage(self.animation, self._band_top + band.BAND_HEIGHT, pieces.at_rest(first.lawn))

    def play(self, beat: Beat) -> None:
        if isinstance(beat.play, Roquet | StakeRoquet):
            return self._strike(beat, beat.play)
        # The winning card is shown like any other, and the headline waits for the peg.
        self._land_card(replace(beat.after, ending=None))
        if isinstance(beat.play, Advance):
            return self._travel(beat)
        self._stage.show(pieces.at_rest(beat.after))
        self.animation.hold(beat.seconds * 0.7)
        self._update_tiles(beat.after)
        return self.animation.hold(beat.seconds * 0.3)

    def close(self, lawn: Lawn) -> None:
        if lawn.ending or lawn.stints[-1].timed_out:
            self._show(band.show_band(self._canvas, lawn, self._names, self._band_top))
        self._update_tiles(lawn)
        if lawn.ending == "home":
            for radius in (40, 60):
                glory = pieces.burst(pieces.spots(lawn)[lawn.turn], radius)
                self._stage.show([*pieces.latest_trail(lawn), glory, *pieces.standing_pegs(lawn)])

    def _land_card(self, lawn: Lawn) -> None:
        paint = band.show_band if self._headline_is_up else band.add_card
        self._show(paint(self._canvas, lawn, self._names, self._band_top))
        self._headline_is_up = False

    def _travel(self, beat: Beat) -> None:
        lawn, seat = beat.before, beat.seat
        set_out = beat.after.stints[-1].start * track.MARKS_A_STEP
        start = lawn.pegs[seat].progress * track.MARKS_A_STEP
        end = pieces.last_mark(lawn, beat.after.pegs[seat].progress)
        frames = max(1, min(end - start, round((beat.seconds - _OTHER_PATCHES_SECONDS / 2) / _FRAME_SECONDS)))
        others = pieces.standing_pegs(lawn, but=(seat,))
        for frame in range(1, frames):
            mark = start + (end - start) * frame // frames
            step = mark // track.MARKS_A_STEP % course.LAP
            # The arch goes on top, so that the peg passes under it.
            over = [] if course.at_stake(step) else [pieces.fixture(step)]
            moving = pieces.peg(lawn, seat, track.mark(mark))
            self._stage.show([*pieces.trail(set_out, mark), *others, moving, *over])
            self.animation.hold(beat.seconds / frames)
        self._stage.show(pieces.at_rest(beat.after))
        self._update_tiles(beat.after)
        self.animation.hold(beat.seconds / frames)

    def _strike(self, beat: Beat, play: Roquet | StakeRoquet) -> None:
        """The striker draws back and charges. The victim is sent flying, and then both go back to their holes."""
        lawn, seat, victim = beat.before, beat.seat, play.target
        where = pieces.spots(lawn)
        x, y = where[victim]
        # The blow is struck towards the middle, where there is room to fly.
        way = 1 if x < track.MIDDLE[0] else -1
        drawn_back, touching = _on_lawn(x - way * _BACKSWING, y), _on_lawn(x - way * _TOUCHING, y)
        fallen = _on_lawn(x + way * _KNOCKED, y + (40 if y > track.MIDDLE[1] else -40))
        rest = [*pieces.latest_trail(beat.after), *pieces.standing_pegs(lawn, but=(seat, victim))]
        impact = (x - way * _TOUCHING // 2, y)

        def frame(striker: Spot, struck: Spot, look: str, blast: int, share: float) -> None:
            flash = [pieces.burst(impact, blast)] if blast else []
            pair = [pieces.peg(lawn, victim, struck, look), pieces.peg(lawn, seat, striker)]
            self._stage.show([*rest, *flash, *pair])
            self.animation.hold(beat.seconds * share)

        waiting = "in position" if isinstance(play, Roquet) else "rover"
        self._land_card(replace(beat.after, ending=None))
        for part, share in ((0.4, 0.03), (0.8, 0.03), (1, 0.14)):
            frame(_between(where[seat], drawn_back, part), (x, y), waiting, 0, share)
        frame(_between(drawn_back, touching, 0.5), (x, y), waiting, 0, 0.03)
        frame(touching, (x, y), waiting, 40, 0.03)
        self._show(band.show_hit(self._canvas, play, self._names, self._band_top))
        self._headline_is_up = True
        for part, blast, share in ((0.45, 60, 0.05), (0.8, 80, 0.04), (1, 80, 0.45)):
            frame(touching, _between((x, y), fallen, part), "roqueted", blast, share)
        self._update_tiles(beat.after)
        frame(_between(touching, where[seat], 0.5), _between(fallen, (x, y), 0.5), "roqueted", 0, 0.08)
        self._stage.show(pieces.at_rest(beat.after))
        self.animation.hold(beat.seconds * 0.12)

    def _update_tiles(self, lawn: Lawn) -> None:
        for seat, old in enumerate(self._tiles):
            new = self._tiles[seat] = roster.tile_of(lawn, seat, self._names[seat])
            if new != old:
                paint = roster.show_score if new == old._replace(score=new.score) else roster.show_tile
                self._show(paint(self._canvas, new))

    def _show(self, area: Area) -> None:
        self.animation.show_area(self._canvas, area)


def _between(start: Spot, end: Spot, part: float) -> Spot:
    return round(start[0] + (end[0] - start[0]) * part), round(start[1] + (end[1] - start[1]) * part)


def _on_lawn(x: int, y: int) -> Spot:
    return min(max(x, _EDGE), track.LAWN_WIDTH - _EDGE), min(max(y, _EDGE), track.LAWN_HEIGHT - _EDGE)
