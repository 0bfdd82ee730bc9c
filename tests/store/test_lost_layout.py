"""--keep-layout when there is no layout to keep."""

from pathlib import Path

from tests.support import noise

ART = {"a.png": noise(4, 4), "b.png": noise(5, 5)}


def test_a_damaged_lock_is_a_warning_until_the_user_accepts_a_new_layout(pack, refused):
    assert not pack(ART, "--keep-layout").err
    lock = Path("out/atlas.lock")
    damaged = b"<<<<<<< ours\n" + lock.read_bytes()
    lock.write_bytes(damaged)
    assert "[layout-lost]" in refused(flags="--keep-layout --strict")
    assert "atlas.lock is damaged" in pack(flags="--keep-layout").err
    assert not pack(flags="--keep-layout").err
    lock.write_bytes(damaged)
    pack(flags="--keep-layout --strict --force")


def test_a_missing_lock_is_a_note_unless_the_atlas_is_new(pack):
    assert "note:" not in pack(ART, "--keep-layout").out
    Path("out/atlas.lock").unlink()
    assert "had no layout to keep" in pack(flags="--keep-layout --strict").out
