"""What a format is: its capabilities, its files and its exporter; and what exporters share."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from atlaspack.errors import AtlasWarning, raise_all
from atlaspack.export.textures import TextureSupport
from atlaspack.records import DEFAULT, Atlas, Frame, Page, Sequence, is_normal_map

PNG_OR_WEBP = ("png", "webp")
PAGE_FIELD = "{page}"  # in a template's name
Name = TypeVar("Name")


def _no_file(name: str) -> None:
    return None


class Target(NamedTuple):
    """Where one format's text goes. All its files share a folder."""

    stem: str  # "atlas", "atlas@0.5x"
    ending: str  # ".json", or ".pixi.json" where ".json" is taken
    folder_prefix: str = ""  # "gfx/" for the formats that put SOURCE's name before each frame's
    template: str = ""  # the text of a template
    template_name: str = ""
    project_folder: str = ""  # "/assets/": the folder's path in the engine's project, if it lies in one
    shared_file: str = ""  # the path of Format.shared_file, from this folder
    read: Callable[[str], str | None] = _no_file  # the text that a file has on disk; see Format.amends

    def file(self, page: int = 0) -> str:
        """The main file's name; for the formats with a file per page, that page's."""
        return f"{self.stem}{f'-{page}' if page else ''}{self.ending}"

    def with_extension(self, extension: str) -> "Target":
        return self._replace(ending=self.ending.rpartition(".")[0] + extension)

    @property
    def is_template_for_each_page(self) -> bool:
        return PAGE_FIELD in self.template_name

    def file_for(self, word: str) -> str:
        """For the formats with a file for each of several things: "atlas.grass.tsx"."""
        return f"{self.stem}.{word}{self.ending}"

    def variant(self, word: str) -> "Target":
        """With the word before the extension: "atlas.bc7.json"."""
        infix, dot, extension = self.ending.rpartition(".")
        return self._replace(ending=f"{infix}.{word}{dot}{extension}")


class Export(NamedTuple):
    files: dict[str, str]  # file name to text, with LF
    warnings: tuple[AtlasWarning, ...] = ()
    notes: tuple[str, ...] = ()


class SharedFile(NamedTuple):
    """One copy of it serves all the atlases of an engine's project."""

    source: Path
    folder: str  # from the project's root


class Format(NamedTuple):
    """A format and what its engines can do. The defaults are the safe ones."""

    extension: str
    write: Callable[[Atlas, Target], Export]  # raises AtlasError, naming every name that it cannot hold
    error_codes: tuple[str, ...] = ()  # the warnings of `write` that fail the atlas unless they are allowed

    # What it can express.
    carries: frozenset[str] = frozenset()  # of records.FEATURES
    holds_only: str = ""  # one of FEATURES, for a format that describes nothing else
    describes_pages: bool = True  # if not, it is written once for all scales, and no engine can draw from it
    trim: bool = True
    rotation: bool = False
    flips: bool = False
    pieces: bool = False
    many_pages: bool = True
    states_filter: bool = False
    names_pages: bool = True
    always_anchors: bool = False  # writes top-left where the user set no anchor

    # What its engines need of the pages.
    premultiplied: bool = False  # whether they can draw premultiplied pages; most premultiply as they load
    image_formats: Collection[str] = ("png",)
    textures: TextureSupport | None = None  # None if it cannot name them
    # When they mix the colour under zero alpha into the edges of a sprite.
    needs_bleed: Literal["by default", "if filtered", "never"] = "by default"
    power_of_two: bool = False  # whether they would resample a page of any other size
    equal_pages: bool = False  # whether they make one array texture of the pages
    largest_page: int | None = None  # what they take with their default settings, if that is small
    keeps_pages: bool = False  # they know a sprite by its page, so a frame should stay there
    numbers_tiles: bool = False  # their maps hold tile numbers, counted by the columns that fit the page

    # Its files.
    file_extensions: tuple[str, ...] = ()  # if the user must name the file, with one of these
    pattern: str = ""  # a regular expression that finds what is typical of them, if they are not signed
    escape_file: Callable[[str], str] = str  # for the engines that take a page's path for a URL
    names_folder: bool = False  # wants Target.folder_prefix
    project_file: str = ""  # wants Target.project_folder: the file at the root of the engine's projects
    outside_project: str = ""  # what the files do where there is no such file
    shared_file: SharedFile | None = None
    amends: str = ""  # the ending of those that it reads, and in which it sets only its own fields
    editor: str = ""  # the program in which users add to them, so that no build may lose their work
    # Whether the first text is a tileset that the editor has saved, with the grids and pages of the second.
    is_edit_of: Callable[[str, str], bool] | None = None


def scale_suffix(scale: float) -> str:
    return "" if scale == 1 else f"@{scale}x"


def animation_keys(sequences: Iterable[Sequence]) -> dict[str, Sequence]:
    """Set, animation and orientation joined with "/", less the Default parts where that stays unique."""
    keys = {one: "/".join([part for part in one.key if part != DEFAULT] or one.key) for one in sequences}
    # A full key can meet another sequence's short one, so lengthen until nothing changes.
    while True:
        holders = Counter(keys.values())
        lengthened = keys | {one: "/".join(one.key) for one, key in keys.items() if holders[key] > 1}
        if lengthened == keys:
            break
        keys = lengthened
    keyed: dict[str, Sequence] = {}
    for sequence, key in keys.items():
        while key in keyed:  # only a "/" inside an animation's own name gets here
            key += "_"
        keyed[key] = sequence
    return keyed


def clashing_names(names: Iterable[Name], spelled: Callable[[Name], object]) -> Iterator[tuple[Name, Name]]:
    """Each name that is spelled like an earlier one, after that earlier one."""
    owners: dict[object, Name] = {}
    for name in names:
        if (owner := owners.setdefault(spelled(name), name)) != name:
            yield owner, name


def distinct_names(names: Iterable[str], spelled: Callable[[str], str], what: str) -> dict[str, str]:
    """Each name as the engine must spell it. Two that become one are an error."""
    found = {name: spelled(name) for name in names}
    raise_all(
        f"the {what} {first!r} and {second!r} would both be called {found[first]!r}; rename one"
        for first, second in clashing_names(found, found.__getitem__)
    )
    return found


def text_of(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n"


def file_per_page(atlas: Atlas, target: Target, write: Callable[[int, list[Frame]], str]) -> dict[str, str]:
    """`write` is given the page's number and its frames."""
    return {target.file(number): write(number, frames) for number, frames in enumerate(frames_by_page(atlas))}


def frames_by_page(atlas: Atlas) -> list[list[Frame]]:
    pages: list[list[Frame]] = [[] for _ in atlas.pages]
    for frame in atlas.frames.values():
        pages[frame.image].append(frame)
    return pages


def normal_map(page: Page) -> str | None:
    suffix = normal_map_suffix(page)
    return suffix and page.companions[suffix]


def normal_map_suffix(page: Page) -> str | None:
    """That of the companion which is a normal map, going by its name."""
    return next(filter(is_normal_map, page.companions), None)


def native_version(atlas: Atlas) -> int:
    """A reader of version 1 would draw a split frame wrongly, and reads all else."""
    return 2 if atlas.has_split_frames else 1


def is_trimmed(frame: Frame) -> bool:
    return frame.only_piece.size != frame.size


def loops(sequence: Sequence) -> bool:
    return sequence.next == sequence.animation


def frame_rate(sequence: Sequence) -> float:
    """Frames a second at the pace of the shortest step, to five digits, so that 83.3333 ms gives 12."""
    return float(f"{1000 / min(step.duration for step in sequence.steps):.5g}")
