from games.kings.state import Options, State

SETUPS = [(Options(), 2), (Options(opening_bonus=True), 3), (Options(hints=True), 4)]


def redeal(state, seat, random):
    others = [rack for holder, rack in enumerate(state.racks) if holder != seat]
    hidden = [tile for tiles in (state.bag, *others) for tile in tiles]
    random.shuffle(hidden)
    racks = tuple(
        rack if holder == seat else tuple(sorted(hidden.pop() for _ in rack))
        for holder, rack in enumerate(state.racks)
    )
    return State(state.table, racks, tuple(hidden))
