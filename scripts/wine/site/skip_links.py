"""A pytest plug-in that skips a test when it makes a symbolic link. Wine reports success, but makes none."""

import os

import pytest


class LinksUnsupported(OSError):
    """An ordinary error, not a skip, because pytest itself tries to link its temporary folders."""


def refuse_link(*arguments, **keywords):
    raise LinksUnsupported("wine cannot make symbolic links")


os.symlink = refuse_link


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except LinksUnsupported as error:
        pytest.skip(str(error))


pytest_runtest_setup = pytest_runtest_call
