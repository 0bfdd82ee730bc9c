"""Running the command without the cost of starting Python."""

from contextlib import chdir, redirect_stderr, redirect_stdout
from io import StringIO
from subprocess import CompletedProcess

from atlaspack import cli


def run(*arguments, cwd="."):
    """Like `support.run`, for helpers and shared fixtures, which cannot use the `cli` fixture."""
    with chdir(cwd), redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
        code = cli.run(list(map(str, arguments)))
    return CompletedProcess(arguments, code, out.getvalue(), err.getvalue())
