from bot.testing.conformance import Conformance
from parlour_pig.rules import Options


class TestPig(Conformance):
    game = "pig"
    setups = ((Options(), 2), (Options(), 4))
    has_secrets = False
