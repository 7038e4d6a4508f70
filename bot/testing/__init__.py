"""Tests that any game can run against itself. They need pytest, which the extra `test` installs."""

import pytest

pytest.register_assert_rewrite("bot.testing.conformance", "bot.testing.playout")
