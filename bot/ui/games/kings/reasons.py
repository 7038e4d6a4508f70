"""Why the tiles that a player has tapped fit nowhere, in words."""

from games.kings.board import EMPTY_BOARD, Board, span_name, with_tiles
from games.kings.hands import hand_points
from games.kings.misfits import Misfit
from games.kings.tiles import Tiles, face, spelled
from games.words import count, listed


def why_nowhere(board: Board, line: Tiles, miss: Misfit | None) -> str:
    tiles = f"**{spelled(line)}**"
    if board == EMPTY_BOARD:
        if miss is None:
            return "An opening takes two or more tiles. Tap another."
        return f"{tiles} is not a hand: {_fault(board, miss)}."
    if miss is None:
        return f"{tiles} fits nowhere: no line has room for {count(len(line), 'more tile')}."
    if len(line) == 1:
        verdict = "fits nowhere alone"
    elif hand_points(line):
        verdict = "is a hand, but fits nowhere on this board"
    else:
        verdict = "fits nowhere"
    where = span_name(square for square, _ in miss.placing)
    return (
        f"{tiles} {verdict}. At {where} it would make **{spelled(miss.hand)}**, where {_fault(board, miss)}."
    )


def _fault(board: Board, miss: Misfit) -> str:
    if len(miss.idle) == len(miss.hand):
        return "nothing makes a fifteen, a pair or a run"
    after = with_tiles(board, miss.placing)
    idle = [face(after[square]) for square in miss.idle]
    return f"the {listed(idle)} {'is' if len(idle) == 1 else 'are'} in no fifteen, pair or run"
