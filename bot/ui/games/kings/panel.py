"""My rack: tap tiles, pick a place, see it counted, confirm."""

from functools import partial

from bot.host.scene import Scene
from bot.ui.game import game_control
from bot.ui.games.kings import commentary, hints
from bot.ui.games.kings.draft import Draft, direction_of
from bot.ui.games.kings.reasons import why_nowhere
from bot.ui.messages.fitting import height, lines, small
from bot.ui.messages.screen import GOLD, GREEN, GREY, Block, Button, Choice, Drawing, Menu, Screen
from bot.ui.messages.text import board_link, countdown, short_names
from games.kings.board import (
    ACROSS,
    CENTRE,
    DIRECTION_NAMES,
    DOWN,
    EMPTY_BOARD,
    SIZE,
    Square,
    line_through,
    square_name,
)
from games.kings.hands import BONUS
from games.kings.misfits import nearest_miss
from games.kings.notation import shortest_name
from games.kings.plays import Scored, judge
from games.kings.search import Offer, fitting_orders, offers
from games.kings.state import View
from games.kings.tiles import cost, face, spelled, turned
from games.words import count
from images.kings import draw_rack

PLACES_A_PAGE = 23
"""A menu holds 25 choices, and two may be needed to turn its pages."""
_LETTERS_IN_A_ROW = 11
"""With more than this on their labels, five tiles wrap on a phone."""
_ROOM_FOR_ADVICE = 110


def rack_button(scene: Scene[View]) -> Button:
    return Button("My rack", game_control(scene, "rack"), "primary")


def rack_screen(scene: Scene[View], draft: Draft, suggested: bool = False) -> Screen:
    return _Panel(scene, draft, suggested).screen()


def confirmation(scene: Scene[View], draft: Draft, verb: str, why: str = "") -> Screen:
    """Ask before a swap or a pass, since each gives up the turn. A swap's tiles are chosen here."""
    view, size = scene.view, len(draft.picks)
    if verb == "pass":
        question, label = "Pass, and keep your tiles?", "Pass my turn"
    elif size > view.bag:
        question, label = f"The bag holds only {view.bag}, so tap a blue tile to keep it.", ""
    elif size:
        question, label = "Swap the blue tiles for new ones?", f"Swap {count(size, 'tile')}"
    else:
        question, label = "Tap the tiles that you want to swap.", ""
    last = view.table.idle_turns_left(view.bag) == 1
    loss = f"the {cost(view.rack)} on your rack" if verb == "pass" else "what is then on your rack"
    price = (
        f"Laying no tile now ends the game, and you lose {loss}." if last else "You score nothing this turn."
    )
    confirm = Button(label, game_control(scene, verb, view.table.turn, *draft.fields()), "danger")
    back = Button("Back", game_control(scene, "draft", "back", *draft.fields()))
    tiles = [
        Button(
            commentary.rack_face(tile),
            game_control(scene, "ask", "swap", *draft.tapped(position).fields()),
            "primary" if position in dict(draft.picks) else "secondary",
            emoji=commentary.swatch(tile),
        )
        for position, tile in enumerate(view.rack if verb == "swap" else ())
    ]
    return Screen([f"{why} {question} {price}".strip(), tiles, [confirm, back] if label else [back]], GOLD)


def receipt(scene: Scene[View]) -> Screen:
    """What is left of the panel after a move. It is short, so that the board comes back into sight."""
    view = scene.view
    move = next(move for move in reversed(view.table.recent) if move.seat == scene.seat)
    told = commentary.told(move, "You", counting=False)
    if view.table.ending:
        return Screen([f"{told} The game is over.", [Button("See the result", board_link(scene))]], GREY)
    return Screen([f"{told}\nYou now hold:\n{commentary.tiles_in_text(view.rack)}", [rack_button(scene)]])


class _Panel:
    def __init__(self, scene: Scene[View], draft: Draft, suggested: bool) -> None:
        self.scene, self.view, self.suggested = scene, scene.view, suggested
        self.table = table = scene.view.table
        self.my_turn = table.to_play == scene.seat
        self.learning = not table.players[scene.seat or 0].best_play
        self.opening = table.board == EMPTY_BOARD
        self.bonus = BONUS * (self.opening and table.options.opening_bonus)
        self.offers = offers(table.board, draft.line) if draft.picks else []
        if self.opening:
            self.offers.sort(key=_distance_from_centre)
        self.chosen = self._choose(draft)
        # An only place may reorder the tiles, but the next tap must add to the player's own order.
        self.as_tapped = draft
        self.draft = draft.reordered(self.chosen.line).at(self.chosen.squares) if self.chosen else draft
        self.pages = -(-len(self.offers) // PLACES_A_PAGE)
        page = self.offers.index(self.chosen) // PLACES_A_PAGE if self.chosen else draft.page or 0
        self.page = page % max(1, self.pages)
        self.listed = self.offers[self.page * PLACES_A_PAGE :][:PLACES_A_PAGE]
        self.play = self._judged(self.chosen) if self.chosen else None
        self.miss = nearest_miss(table.board, draft.line) if draft.picks and not self.offers else None

    def screen(self) -> Screen:
        # A chat grows upwards, so with the tiles near the foot they stay under the thumb between taps.
        blocks: list[Block] = [self._picture(), self._text(), *self._menu(), self._tiles(), self._tools()]
        return Screen(blocks, GREEN if self.my_turn else GREY)

    def _choose(self, draft: Draft) -> Offer | None:
        obvious = len(self.offers) == 1 or (self.offers and self.opening and draft.page is None)
        picked = (offer for offer in self.offers if offer.squares == draft.place)
        return next(picked, self.offers[0] if obvious else None)

    def _judged(self, offer: Offer) -> Scored:
        placing = tuple(zip(offer.squares, offer.line, strict=True))
        return judge(self.table.board, self.view.rack, placing, self.table.options.opening_bonus)

    def _picture(self) -> Drawing:
        starts: dict[Square, list[int | None]] = {}
        points: dict[Square, int] = {}
        for offer in () if self.play else self.listed:
            starts.setdefault(offer.squares[0], []).append(direction_of(offer.squares))
            points.setdefault(offer.squares[0], offer.points + self.bonus)
        return partial(
            draw_rack,
            self.view,
            self.draft.line,
            starts,
            self.play,
            "Suggestion" if self.suggested else "This play",
            points=points,
            miss=self.miss,
            positions=[position for position, _ in self.draft.picks],
        )

    def _text(self) -> str:
        table = self.table
        if not self.my_turn:
            return lines(self._advice(), small(f"{short_names(self.scene)[table.to_play]} to play"))
        due = self.scene.due("turn", table.to_play)
        return lines(self._advice(), small(f"Your time runs out {countdown(due)}") if due else "")

    def _advice(self) -> str:
        if not self.draft.picks:
            return self._lesson() if self.learning else self._news()
        if not self.offers:
            return self._why_nowhere()
        if self.chosen:
            return f"It fits only at **{self._named(self.chosen)}**." if len(self.offers) == 1 else ""
        key = "A blue mark is a place, and its score." if self.learning else ""
        return lines(f"**{spelled(self.draft.line)}** fits in {len(self.offers)} places.", small(key))

    def _why_nowhere(self) -> str:
        reason = why_nowhere(self.table.board, self.draft.line, self.miss)
        mend = "Add a tile, or take" if len(self.draft.picks) < len(self.view.rack) else "Take"
        lesson = f"{mend} a blue one back." if self.learning and self.miss else ""
        wordings = (lines(reason, small(lesson)), reason)
        return next((text for text in wordings if height(text) <= _ROOM_FOR_ADVICE), small(reason))

    def _lesson(self) -> str:
        aim = "**Tap two or more tiles** to open." if self.opening else "**Tap tiles** to see where they fit."
        rule = (
            "Each tile in a line must be in a **fifteen** (7+8, 5+K), a **pair** (4-4) or a **run** (A-2-3)."
        )
        return lines(aim, small(rule), small(commentary.last_chance(self.view)))

    def _news(self) -> str:
        """The board is out of sight above the panel, so this gives the last move and the scores."""
        who, table = short_names(self.scene), self.table
        others = [move for move in table.recent[-1:] if move.seat != self.scene.seat]
        scores = [
            f"{who[seat]} **{table.players[seat].score}**"
            for seat in table.playing
            if seat != self.scene.seat
        ]
        moves = [small(commentary.told(move, who[move.seat], counting=False)) for move in others]
        standing = lines(small(" · ".join(scores)), small(commentary.last_chance(self.view)))
        return whole if height(whole := lines(*moves, standing)) <= _ROOM_FOR_ADVICE else standing

    def _named(self, offer: Offer) -> str:
        """`B3 across`. A lone tile goes the way of the line that it joins."""
        first = offer.squares[0]
        beside = [at for at in (first - 1, first + 1) if at in line_through(first, ACROSS)]
        direction = direction_of(offer.squares) or (
            ACROSS if any(self.table.board[at] for at in beside) else DOWN
        )
        return f"{square_name(first)} {DIRECTION_NAMES[direction]}"

    def _menu(self) -> list[Menu]:
        """Each choice's value is the draft that it leads to."""
        if len(self.offers) < 2:
            return []
        draft = self.draft
        choices = [
            Choice(
                f"{self._named(offer)} · {offer.points + self.bonus}",
                ":".join(
                    (draft if offer.line == draft.line else draft.reordered(offer.line))
                    .at(offer.squares)
                    .fields()
                ),
                None if spelled(offer.line) == spelled(draft.line) else f"as {spelled(offer.line)}",
                offer == self.chosen,
            )
            for offer in self.listed
        ]
        turns = {(self.page - 1) % self.pages: "Earlier places", (self.page + 1) % self.pages: "More places"}
        choices += [
            Choice(label, ":".join(draft.on_page(page).fields()), f"Page {page + 1} of {self.pages}")
            for page, label in reversed(turns.items())
            if page != self.page
        ]
        return [Menu(game_control(self.scene, "place"), "Pick a place", choices)]

    def _tiles(self) -> list[Button]:
        """They stand in the order of the rack in the picture, which shows their colours."""
        rack, picked = self.view.rack, dict(self.draft.picks)
        shown = [picked.get(position, tile) for position, tile in enumerate(rack)]
        labels = [shortest_name(rack, tile) for tile in shown]
        if len("".join(labels)) > _LETTERS_IN_A_ROW:
            labels = list(map(face, shown))
        return [
            Button(
                label,
                self._control(f"tile{position}", self.as_tapped.tapped(position)),
                "primary" if position in picked else "secondary",
            )
            for position, label in enumerate(labels)
        ]

    def _tools(self) -> list[Button]:
        """At most three, which make one row on a phone."""
        draft, scene, tools = self.draft, self.scene, []
        if not self.my_turn:
            tools.append(Button("Refresh", self._control("refresh", draft)))
        elif self.play:
            confirm = game_control(scene, "play", self.table.turn, *draft.fields())
            tools.append(Button(f"Play for {self.play.points}", confirm, "success"))
        elif not self.offers and hints.allowed(scene):
            tools.append(Button("Suggest a play", game_control(scene, "suggest")))
        if self.offers and draft.turnable and fitting_orders(self.table.board, draft.turned().line):
            tools.append(
                Button(f"Turn to {face(turned(draft.turnable[1]))}", self._control("turn", draft.turned()))
            )
        if draft.picks:
            tools.append(Button("Clear", self._control("clear", Draft(draft.rack))))
        if self.my_turn and self.view.bag and not self.offers:
            tools.append(Button("Swap", game_control(scene, "ask", "swap", *draft.fields())))
        if self.my_turn and not draft.picks:
            tools.append(Button("Pass", game_control(scene, "ask", "pass", *draft.fields())))
        return tools

    def _control(self, tag: str, draft: Draft) -> str:
        """A control's id, holding the draft that pressing it leads to. The tag keeps two such ids apart."""
        return game_control(self.scene, "draft", tag, *draft.fields())


def _distance_from_centre(offer: Offer) -> tuple[int, bool]:
    row, column = divmod(offer.squares[len(offer.squares) // 2], SIZE)
    return (row - CENTRE // SIZE) ** 2 + (column - CENTRE % SIZE) ** 2, direction_of(offer.squares) == DOWN
