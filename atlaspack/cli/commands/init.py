"""The `init` command."""

from pathlib import Path

from atlaspack.cli import terminal
from atlaspack.cli.options import SOURCE, Command, Options, flag
from atlaspack.cli.settings import given_settings, run_options_from
from atlaspack.config.settings import OUTPUT
from atlaspack.config.toml_file import config_in
from atlaspack.tools.init.write import write_config
from atlaspack.util.text import counted


def _init(options: Options) -> None:
    """Write an atlaspack.toml that fits SOURCE.

    It looks at the pixels, and adds rules for sheets, numbered stills and colour keys.
    Settings given as flags go into it. --config names another file to write.
    """
    path = options["config"] or config_in(Path())
    written = write_config(options["source"], given_settings(options), path, run_options_from(options))
    sure = sum(rule.is_sure for rule in written.rules)
    found = f", with {counted(sure, 'rule')}" if sure else ""
    if unsure := len(written.rules) - sure:
        found += f"; it suggests {counted(unsure, 'rule')} in comments"
    following = f"atlaspack build --config {path}" if options["config"] else "atlaspack build"
    terminal.print_line(
        terminal.safe(f"Wrote {path} for {counted(written.frames, 'frame')}{found}. Next: {following}")
    )


INIT = Command(
    run=_init,
    argument=SOURCE,
    flags=(flag("--force", "Replace the file that is there."),),
    topics=(OUTPUT,),
    examples=("dev/gfx -o data --image-dir gfx",),
)
