"""Unity's own assets: sprites in each page's .meta, and clips, a controller and a prefab for each set."""

from atlaspack.export.animated_sets import animated_sets, file_words
from atlaspack.export.base import Export, Format, Target, animation_keys
from atlaspack.export.formats.unity.clip import CLIP_ID, clip_text
from atlaspack.export.formats.unity.controller import CONTROLLER_ID, controller_text
from atlaspack.export.formats.unity.documents import LEFT_TO_USERS, Fields, meta_text, read_meta
from atlaspack.export.formats.unity.page_meta import page_metas
from atlaspack.export.formats.unity.prefab import prefab_text
from atlaspack.records import Atlas


def _write(atlas: Atlas, target: Target) -> Export:
    files, sprites = page_metas(atlas, target)

    def add(file: str, text: str, main_id: int = 0) -> Fields:
        """Returns a reference to the asset. Of its .meta only the GUID matters, so one on disk stays."""
        meta, importer = read_meta(target, file), "NativeFormatImporter" if main_id else "PrefabImporter"
        fields: Fields = {"externalObjects": {}} | ({"mainObjectFileID": main_id} if main_id else {})
        new_meta = meta_text(meta | {importer: fields | LEFT_TO_USERS})
        files.update({file: text, f"{file}.meta": target.read(f"{file}.meta") or new_meta})
        return {"fileID": main_id, "guid": meta["guid"], "type": 2}

    sets, clips = animated_sets(atlas), {}
    played = {sequence for one in sets for sequence in one.sequences}
    sequences = {key: one for key, one in animation_keys(atlas.sequences).items() if one in played}
    for key, word in file_words(sequences, "animations").items():
        file, sequence = target.with_extension(".anim").file_for(word), sequences[key]
        clips[sequence] = add(file, clip_text(_stem(file), sequence, atlas, sprites), CLIP_ID)
    for one in sets:
        file, own_clips = (
            one.file(target, ".controller"),
            {sequence: clips[sequence] for sequence in one.sequences},
        )
        controller = add(file, controller_text(_stem(file), own_clips), CONTROLLER_ID)
        file, sprite = one.file(target, ".prefab"), sprites[one.sequences[0].steps[0].frame]
        add(file, prefab_text(_stem(file), one, sprite.reference, controller))
    return Export(files)


def _stem(file: str) -> str:
    """Unity warns of an asset whose name is not its file's."""
    return file.rpartition(".")[0]


UNITY_ASSETS = Format(
    extension=".anim",
    write=_write,
    carries=frozenset(
        {"durations", "play-once", "next", "anchors", "points", "boxes", "events", "nine-slices"}
    ),
    names_pages=False,
    needs_bleed="never",  # Alpha Is Transparency dilates the colours
    keeps_pages=True,
    project_file="ProjectSettings/ProjectVersion.txt",
    outside_project="get the same GUIDs as those of any other atlas of this name",
    editor="Unity",
    amends=".meta",
)
