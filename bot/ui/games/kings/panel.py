"""My rack: tap tiles in order, pick a place, see the score, confirm."""

from functools import partial

from bot.host.scene import Scene
from bot.ui.game import game_control
from bot.ui.games.kings import commentary
from bot.ui.games.kings.draft import Draft, Place, direction_of
from bot.ui.messages.screen import GOLD, GREEN, GREY, Block, Button, Choice, Menu, Screen, Style
from bot.ui.messages.text import board_link, countdown, names
from games.contract import Refusal
from games.kings.board import ACROSS, DOWN, EMPTY_BOARD, Square, centred, square_name
from games.kings.plays import Scored, judge
from games.kings.search import fitting_orders, places
from games.kings.state import View
from games.kings.tiles import face, spelled, turned
from games.words import count
from images.kings import draw_rack

PLACES_A_PAGE = 14
"""As many places as fill three rows of buttons, together with More places."""
_ARROWS = {ACROSS: " →", DOWN: " ↓", None: ""}


def rack_button(scene: Scene[View]) -> Button:
    return Button("My rack", game_control(scene, "rack"), "primary")


def rack_screen(scene: Scene[View], draft: Draft) -> Screen:
    return _Panel(scene, draft).screen()


def confirmation(scene: Scene[View], draft: Draft, verb: str) -> Screen:
    """Ask before a swap or a pass, since each gives up the turn."""
    view = scene.view
    if verb == "swap":
        question = f"Swap {commentary.tiles_in_text(draft.line)} for new tiles?"
        label = f"Swap {count(len(draft.line), 'tile')}"
    else:
        question, label = "Pass, and keep your tiles?", "Pass my turn"
    last = view.table.idle_turns_left(view.bag) == 1
    buttons = [
        Button(label, game_control(scene, verb, view.table.turn, *draft.fields()), "danger"),
        Button("Back", game_control(scene, "draft", "back", *draft.fields())),
    ]
    cost = "That ends the game." if last else "You score nothing this turn."
    return Screen([f"{question} {cost}", buttons], GOLD)


def receipt(scene: Scene[View]) -> Screen:
    """What is left of the panel after a move. It is short, so that the board comes back into sight."""
    view = scene.view
    move = next(move for move in reversed(view.table.recent) if move.seat == scene.seat)
    told = commentary.told(move, "You", counting=False)
    if view.table.ending:
        return Screen([f"{told} The game is over.", [Button("See the result", board_link(scene))]], GREY)
    return Screen([f"{told}\nYou now hold:\n{commentary.tiles_in_text(view.rack)}", [rack_button(scene)]])


class _Panel:
    def __init__(self, scene: Scene[View], draft: Draft) -> None:
        self.scene, self.view, self.draft = scene, scene.view, draft
        self.table = table = scene.view.table
        self.my_turn = table.to_play == scene.seat
        self.opening = table.board == EMPTY_BOARD
        self.places = places(table.board, draft.line) if draft.picks else []
        self.pages = [
            self.places[at : at + PLACES_A_PAGE] for at in range(0, len(self.places), PLACES_A_PAGE)
        ]
        self.page = (draft.page or 0) % max(1, len(self.pages))
        self.centring = self.opening and draft.page is None
        self.listed = self.pages[self.page] if len(self.places) > 1 and not self.centring else []
        self.starts: dict[Square, list[int | None]] = {}
        for place in self.listed:
            self.starts.setdefault(place[0], []).append(direction_of(place))
        self.place = self._chosen_place()
        self.play = self._judged(self.place) if self.place else None
        self.orders = [] if self.opening else fitting_orders(table.board, draft.line)

    def screen(self) -> Screen:
        picture = partial(draw_rack, self.view, self.draft.line, self.starts, self.play, "This play")
        blocks: list[Block] = [picture, self._text(), self._tiles(), self._tools(), *self._places()]
        return Screen(blocks, GREEN if self.my_turn else GREY)

    def _chosen_place(self) -> Place:
        if self.draft.place in self.places:
            return self.draft.place
        if self.places and self.centring:
            return tuple(centred(len(self.draft.picks)))
        return self.places[0] if len(self.places) == 1 else ()

    def _judged(self, place: Place) -> Scored:
        placing = tuple(zip(place, self.draft.line, strict=True))
        return judge(self.table.board, self.view.rack, placing, self.table.options.opening_bonus)

    def _text(self) -> str:
        who, table = names(self.scene), self.table
        lines = []
        if not self.draft.picks:
            others = [move for move in table.recent if move.seat != self.scene.seat]
            lines += [commentary.told(move, who[move.seat], counting=False) for move in others]
            scores = " · ".join(f"{who[seat]} {table.players[seat].score}" for seat in table.playing)
            lines += [f"-# {scores}", commentary.last_chance(self.view)]
        lines.append(self._advice())
        if not self.my_turn:
            lines.append(f"-# It is {who[table.to_play]}'s turn. You can try out plays while you wait.")
        elif due := self.scene.due("turn", table.to_play):
            lines.append(f"-# Your time runs out {countdown(due)}")
        return "\n".join(filter(None, lines))

    def _advice(self) -> str:
        line = f"**{spelled(self.draft.line)}**"
        if self.play:
            return (
                f"{line} at {self.play.where} scores **{self.play.points}**.\n{commentary.counted(self.play)}"
            )
        if self.places:
            marks = (
                "Each number marks where it would start" if len(self.draft.picks) > 1 else "They are numbered"
            )
            return f"{line} fits in {len(self.places)} places. {marks}: pick one to see its score."
        if not self.draft.picks:
            aim = "Open with two or more." if self.opening else "They must join the tiles on the board."
            return (
                f"**Tap tiles in the order you want to lay them.** {aim}\n"
                "-# Every tile in a line must be part of a fifteen, a pair or a run."
            )
        if self.orders:
            return f"{line} does not fit in that order, but it does in another. Press **Reorder**."
        mend = "Add a tile, or tap" if len(self.draft.picks) < len(self.view.rack) else "Tap"
        return f"{self._why_not() or f'{line} fits nowhere.'} {mend} a blue one to take it back."

    def _why_not(self) -> str:
        if self.opening:
            try:
                self._judged(tuple(centred(len(self.draft.picks))))
            except Refusal as refusal:
                return str(refusal)
        return ""

    def _tiles(self) -> list[Button]:
        picked = dict(self.draft.picks)
        return [
            Button(
                face(picked[position]) if position in picked else commentary.rack_face(tile),
                self._control(f"tile{position}", self.draft.tapped(position)),
                "primary" if position in picked else "secondary",
                emoji=commentary.swatch(tile),
            )
            for position, tile in enumerate(self.view.rack)
        ]

    def _places(self) -> list[Block]:
        if not self.listed:
            return []
        numbers = {square: number for number, square in enumerate(self.starts, start=1)}
        buttons = [
            self._button(
                f"{numbers[place[0]]}{_ARROWS[direction_of(place)] or f' · {square_name(place[0])}'}",
                "place",
                self.draft.at(place),
                "primary" if place == self.place else "secondary",
            )
            for place in self.listed
        ]
        if len(self.pages) > 1:
            label = f"More places ({self.page + 1}/{len(self.pages)})"
            buttons.append(self._button(label, "more", self.draft.on_page(self.page + 1)))
        if len(self.pages) <= 2:
            return [buttons]
        spans = [
            Choice(f"Places from {square_name(page[0][0])} to {square_name(page[-1][0])}", str(number))
            for number, page in enumerate(self.pages)
        ]
        return [buttons, Menu(self._control("jump", self.draft), "Jump to another part of the board", spans)]

    def _tools(self) -> list[Button]:
        draft, scene, tools = self.draft, self.scene, []
        if not self.my_turn:
            tools.append(self._button("Refresh", "refresh", draft))
        elif self.play:
            confirm = game_control(scene, "play", self.table.turn, *draft.at(self.place).fields())
            tools.append(Button(f"Play for {self.play.points}", confirm, "success"))
        if draft.turnable:
            tile = draft.turnable[1]
            tools.append(self._button(f"Turn {face(tile)} to {face(turned(tile))}", "turn", draft.turned()))
        if others := [order for order in self.orders if order != draft.line]:
            following = next((order for order in others if order > draft.line), others[0])
            tools.append(self._button("Reorder", "reorder", draft.reordered(following)))
        if self.play and self.centring:
            tools.append(self._button("Elsewhere", "more", draft.on_page(0)))
        if draft.picks:
            tools.append(self._button("Clear", "clear", Draft(draft.rack)))
        if self.my_turn and self.view.bag:
            tools.append(Button("Swap", game_control(scene, "ask", "swap", *draft.fields())))
        if self.my_turn and not draft.picks:
            tools.append(Button("Pass", game_control(scene, "ask", "pass", *draft.fields())))
        return tools

    def _button(self, label: str, tag: str, draft: Draft, style: Style = "secondary") -> Button:
        return Button(label, self._control(tag, draft), style)

    def _control(self, tag: str, draft: Draft) -> str:
        """A control's id, holding the draft that pressing it leads to. The tag keeps two such ids apart."""
        return game_control(self.scene, "draft", tag, *draft.fields())
