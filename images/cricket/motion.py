"""A turn as a moving picture, following the beats of `games.cricket.broadcast`."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from games.cards import Card
from games.cricket import broadcast, highlights, words
from games.cricket.broadcast import Beat
from games.cricket.highlights import Highlight
from games.cricket.innings import with_innings
from games.cricket.state import Match, Wicket
from images.canvas import Area, Canvas
from images.cricket import field, moments, pitch, scoreboard
from images.cricket.alt import describe_in_play
from images.cricket.colours import PALETTE
from images.motion import Animation, MovingPicture, Patch
from images.palette import FELT

_STRUCK_SECONDS = 0.1
# Later cards are shown more plainly, and move the figures less often. That bounds the file's size.
_CARDS_IN_FULL = 22
_CARDS_A_COUNT, _CARDS_A_SCORE = 7, 4
_CLOSE_FINISH = 12
_FACE: Area = (36, 22, 84, 122)
"""The part of a cell in which one card differs from another."""


def draw_motion(before: Match, after: Match, names: Sequence[str]) -> MovingPicture:
    """The turn that led from one to the other. Its first frame and its description tell nothing of it."""
    return _Turn(before, after, names).film.finish(describe_in_play(before, names))


class _Turn:
    def __init__(self, before: Match, after: Match, names: Sequence[str]) -> None:
        opening, *beats = broadcast.beats(before, after)
        assert after.last_turn is not None and after.last_dealer is not None
        self.layout, self.seat = after.last_turn, after.last_dealer
        self._before, self._after, self._names, self._first = before, after, names, opening.ball
        self._canvas = scoreboard.with_scoreboard(before, names, pitch.HEIGHT)
        self._draw_stage(opening.ball)
        # A frame round a batter's cards would point a line out to the bowler, so they turn over instead.
        self._watched = self.layout.batting and before.options.bowler_claims
        self._framed: set[int] = set()
        self._hidden = False
        """Whether a big moment is covering the grid."""
        self.film = Animation(self._canvas)
        self.film.hold(opening.seconds)
        for beat in beats:
            self._play(beat)
            self.film.hold(beat.seconds)

    def _play(self, beat: Beat) -> None:
        if beat.highlight is not None:
            self._show_moment(beat, beat.highlight)
            return
        if self._hidden or beat.kind == "jump":
            self._draw_stage(beat.ball)
            self.film.show_area(self._canvas, pitch.STAGE)
            self._hidden = False
        if beat.kind == "combination":
            self._frame_combination(beat.ball)
        elif beat.kind == "card":
            self._lay(beat.ball)
        elif beat.kind == "last grid":
            self._show_count(beat.ball + 1)
            self._show_score(beat.ball + 1)

    def _frame_combination(self, index: int) -> None:
        if not self._watched and index - self._first < _CARDS_IN_FULL:
            for place in self.layout.balls[index].covering:
                self.film.show(_frame(), *pitch.corner_of(place))
                self._framed.add(place)

    def _lay(self, index: int) -> None:
        ball, shown = self.layout.balls[index], index + 1 - self._first
        in_full, (left, top) = shown <= _CARDS_IN_FULL, pitch.corner_of(ball.place)
        turns_over = in_full and self._watched and ball.covering
        if turns_over:
            self.film.show(_cell(None), left, top)
        if turns_over or not ball.covering or ball.place in self._framed:
            self.film.show(_cell(ball.card), left, top)
            self._framed.discard(ball.place)
        else:
            self.film.show(_cell(ball.card, _FACE), left + _FACE[0], top + _FACE[1])
        early = shown <= 2 * _CARDS_IN_FULL
        near_a_wicket = early and not self.layout.batting and pitch.toward_wicket(index + 1) > 18
        if in_full or near_a_wicket or shown % (3 if early else _CARDS_A_COUNT) == 0:
            self._show_count(index + 1)
        if self.layout.batting and shown % (_CARDS_A_SCORE if in_full else _CARDS_A_COUNT) == 0:
            self._show_score(index + 1)
        elif (
            self.layout.batting
            and in_full
            and (field.runs_needed(self._match_after(index + 1)) or 99) < _CLOSE_FINISH
        ):
            self._show_foot(index + 1)

    def _show_count(self, cards: int) -> None:
        if self.layout.batting:
            runs = f"+{self.layout.balls[cards - 1].runs}"
            self.film.show(_part(pitch.draw_count, runs, pitch.COUNT), *pitch.COUNT[:2])
            return
        for area in (pitch.COUNT, pitch.STRIP):
            self.film.show(_part(pitch.draw_bowlers_count, pitch.toward_wicket(cards), area), *area[:2])

    def _show_foot(self, cards: int) -> None:
        needed = field.runs_needed(self._match_after(cards))
        number = self.layout.balls[cards - 1].batsman if needed is None else needed
        self.film.show(_part(pitch.draw_foot, number, pitch.FOOT), *pitch.FOOT[:2])

    def _show_score(self, cards: int) -> None:
        batter = self._before.batter
        scoreboard.draw_score(self._canvas, batter, words.scores(self._match_after(cards), batter))
        self.film.show_area(self._canvas, scoreboard.score_area(batter))
        if self.layout.batting and not self._hidden:
            self._show_foot(cards)

    def _show_moment(self, beat: Beat, highlight: Highlight) -> None:
        self._hidden = True
        if highlight == Highlight("wicket", 1):
            self.film.show(_moment(highlight, "struck"), *pitch.STAGE[:2])
            self.film.linger(_STRUCK_SECONDS)
            self.film.show(_broken_stumps(), *moments.ART[:2])
        else:
            self.film.show(_moment(highlight, ""), *pitch.STAGE[:2])
        if highlight.kind == "wicket":
            self._show_score(beat.ball + 1)
        if beat.kind == "closing":
            moments.draw_caption(self._canvas, highlight, field.caption(self._after, highlight, self._names))
            self.film.show_area(self._canvas, moments.CAPTION)

    def _draw_stage(self, cards: int) -> None:
        """The grid and its side, just before the card with that number."""
        balls, grid = self.layout.balls, dict[int, Card]()
        for index, ball in enumerate(balls[: cards + 1]):
            if highlights.starts_new_grid(self.layout, index):
                grid.clear()
            if index < cards:
                grid[ball.place] = ball.card
        self._canvas.fill(pitch.STAGE, FELT)
        pitch.draw_grid(self._canvas, list(grid.values()))
        so_far = (cards, balls[cards - 1].runs if cards else 0)
        field.draw_turn(self._canvas, self._match_after(cards), self.seat, self._names[self.seat], so_far)

    def _match_after(self, cards: int) -> Match:
        """The match with its score as it stood after so many of the turn's cards."""
        if cards == self._first:
            return self._before
        now, innings = self.layout.balls[cards - 1], self._before.innings[-1]
        start = self.layout.balls[self._first - 1] if self._first else None
        runs = innings.runs + now.runs - (start.runs if start else 0)
        fallen = (Wicket(runs - now.batsman, innings.extras, "bowled"),) * (
            now.wickets - (start.wickets if start else 0)
        )
        return with_innings(self._before, runs=runs, wickets=innings.wickets + fallen)


@cache
def _cell(card: Card | None, area: Area | None = None) -> Patch:
    """A card, or with None its back. The whole cell wipes out any frame."""
    canvas = Canvas(PALETTE, pitch.CELL[1], FELT, pitch.CELL[0])
    if card is None:
        pitch.draw_card_back(canvas, 0, 0)
    else:
        pitch.draw_cell(canvas, card, 0, 0)
    return Patch.of_canvas(canvas, area)


@cache
def _frame() -> Patch:
    return Patch.of_sprite(pitch.frame())


@lru_cache(maxsize=600)
def _part(draw: Callable[..., None], value: int | str, area: Area) -> Patch:
    canvas = Canvas(PALETTE, pitch.HEIGHT, FELT)
    draw(canvas, value)
    return Patch.of_canvas(canvas, area)


@lru_cache(maxsize=24)
def _moment(highlight: Highlight, scene: str) -> Patch:
    return Patch.of_canvas(moments.draw_moment(highlight, scene=scene), pitch.STAGE)


@cache
def _broken_stumps() -> Patch:
    return Patch.of_canvas(moments.draw_moment(Highlight("wicket", 1)), moments.ART)
