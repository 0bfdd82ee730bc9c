"""Which files the chosen formats write, and what each leaves out."""

from pathlib import Path
from typing import NamedTuple

from atlaspack.config.settings import Settings
from atlaspack.config.values import NAME_FIELD, TextureChoice
from atlaspack.errors import AtlasError
from atlaspack.export.base import PAGE_FIELD, Format, Target, scale_suffix
from atlaspack.export.formats import format_named
from atlaspack.export.textures import loaded_textures
from atlaspack.records import FEATURES

_FEATURE_WORDS = {
    "play-once": "whether animations loop",
    "next": "which animation is next",
    "tilesets": "the grids of tilesets",
}


class Destination(NamedTuple):
    name: str  # the format's
    format: Format
    folder: Path
    target: Target  # at scale 1, and still without the template's text
    template: Path | None = None
    textures: tuple[TextureChoice, ...] = ()  # those that its engine loads
    shared_path: Path | None = None  # where the project has Format.shared_file

    def target_at(self, scale: float) -> Target:
        suffix = scale_suffix(scale) if self.format.describes_pages else ""
        return self.target._replace(stem=self.target.stem + suffix)


def destinations_at(scale: float, chosen: list[Destination], settings: Settings) -> list[Destination]:
    """What is the same at every scale is written with the largest."""
    return [each for each in chosen if each.format.describes_pages or scale == max(settings.scales)]


def destinations(settings: Settings) -> list[Destination]:
    found = []
    named = [_named_path(file, settings) for name, file in settings.formats if file and name != "template"]
    taken = {path.as_posix().casefold() for path in named}
    for name, file in settings.formats:
        chosen = format_named(name)
        if (extensions := chosen.file_extensions) and not (file and file.suffix.lower() in extensions):
            given = f"{name}={file}" if file else name
            raise AtlasError(
                f"-f {given}: use -f {name}=FILE, where FILE ends in one of {', '.join(extensions)}"
            )
        if file and name != "template":
            path = _named_path(file, settings)
            target = Target(stem=path.stem, ending=path.suffix)
            found.append(Destination(name=name, format=chosen, folder=path.parent, target=target))
            continue
        extension = chosen.extension
        infixes = ["", ".native" if extension == f".{name}" else f".{name}"]  # never atlas.json.json
        if file:
            output = Path(file.stem)
            if not (output.suffix and file.suffix.lower() == ".j2") or PAGE_FIELD in output.suffix:
                raise AtlasError(f"{file}: name a template FILE.EXT.j2, where EXT is the output's extension")
            extension, infixes = output.suffix, [*infixes, f".{_without_page_field(output.stem)}"]
        for infix in infixes:
            target = Target(
                stem=settings.name, ending=infix + extension, template_name=file.name if file else ""
            )
            if (key := (settings.out / target.file()).as_posix().casefold()) not in taken:
                break
        taken.add(key)
        found.append(Destination(name=name, format=chosen, folder=settings.out, target=target, template=file))
    return [each._replace(textures=loaded_textures(each.format.textures, settings)) for each in found]


def _named_path(file: Path, settings: Settings) -> Path:
    return settings.out / str(file).replace(NAME_FIELD, settings.name)


def _without_page_field(stem: str) -> str:
    return (stem.replace(PAGE_FIELD, "").strip(" ._-") or "page") if PAGE_FIELD in stem else stem


def omissions(chosen: list[Destination], features: frozenset[str]) -> list[str]:
    """One line for each format that leaves out something which the user's files or rules say."""
    chosen = [each for each in chosen if each.format.describes_pages]
    partial = {d.name: d.format for d in chosen if d.format.holds_only}
    notes = [
        f"the {name} format writes nothing, as the atlas has no {its_format.holds_only}"
        for name, its_format in partial.items()
        if its_format.holds_only not in features
    ]
    if all(destination.name in partial for destination in chosen):
        held = " and ".join(its_format.holds_only for its_format in partial.values())
        return [*notes, f"only {held} are described; for any other frames, add a format such as -f json"]
    # What has a format of its own is not missed in the others.
    features = features.difference(*({each.holds_only, *each.carries} for each in partial.values()))
    left_out = {
        d.name: [_FEATURE_WORDS.get(f, f) for f in FEATURES if f in features - d.format.carries]
        for d in chosen
        if d.name not in partial
    }
    return notes + [
        f"the {name} format leaves out {', '.join(lost)}" for name, lost in left_out.items() if lost
    ]


def project_notes(chosen: list[Destination]) -> list[str]:
    return [
        f"there is no {each.format.project_file} in or above {each.folder}, so the files of the {each.name} "
        f"format {each.format.outside_project}; build into the project"
        for each in chosen
        if each.format.project_file and not each.target.project_folder
    ]
