import random

import click
import pytest

from atlaspack.cli.commands import commands
from atlaspack.cli.flags import plain_options

VALUES = ["art", "2", "0", "-1", "", "a=b", "--", "-", "--force", "x y", "\u0663", "1_0"]


@pytest.mark.parametrize("name", ["build", "check"])
def test_the_quick_reading_is_click_s_or_none(name):
    command, chance = commands.commands[name], random.Random(0)
    options = [option for option in command.params if isinstance(option, click.Option)]
    spellings = [(flag, option.is_flag) for option in options for flag in option.opts + option.secondary_opts]

    def assert_alike(words):
        quick = plain_options([name, *words])
        assert quick is None or quick == command.make_context(name, list(words)).params, words
        return quick

    for flag, is_switch in spellings:
        assert assert_alike(["art", flag, *["2"] * (not is_switch)])
    read_quickly = 0
    for _ in range(1500):
        words = []
        for flag, _ in chance.choices(
            [*spellings, ("--help", True), ("--full", True)], k=chance.randint(0, 3)
        ):
            value = chance.choice(VALUES)
            words += chance.choice(
                [[flag], [flag, value], [flag, value] * 2, [f"{flag}={value}"], [flag + value]]
            )
        read_quickly += bool(assert_alike(words))
    assert 400 < read_quickly < 1100
