"""Playing Pig through SimCord."""

from tests.games.cricket.playing import mover


async def begin(club, **options):
    await club.slash(club.ann, "pig start", **options)
    await club.press(club.bob, "Join")
    await club.press(club.ann, "Start")


async def finish(club):
    while "Roll" in (buttons := club.buttons()):
        holds = [label for label in buttons if label.startswith("Hold") and int(label[5:]) >= 15]
        await club.press(mover(club), holds[0] if holds else "Roll")
