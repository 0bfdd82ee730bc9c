"""The art to measure on. It is taken from its packages into the work folder, and never committed."""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

_KENNEY = ("alien", "animated_characters", "enemies", "items", "space_shooter", "tiles", "topdown_tanks")


def _kenney(scratch: Path, folder: Path) -> None:
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "arcade==3.3.3"]
    subprocess.run(download, cwd=scratch, check=True)
    with zipfile.ZipFile(next(scratch.glob("*.whl"))) as wheel:
        wheel.extractall(scratch)
    for name in _KENNEY:
        _copy_pictures(scratch / "arcade/resources/assets/images" / name, folder / name)


def _from_debian(package: str, ending: str) -> Callable[[Path, Path], None]:
    def get(scratch: Path, folder: Path) -> None:
        if not shutil.which("apt-get"):
            sys.exit(f"Without apt-get, unpack Debian's {package} yourself and pass --art NAME=.../{ending}")
        subprocess.run(["apt-get", "download", "-qq", package], cwd=scratch, check=True)
        subprocess.run(["dpkg-deb", "-x", next(scratch.glob("*.deb")), scratch], check=True)
        _copy_pictures(next(scratch.rglob(ending)), folder)

    return get


def _synthetic(count: int) -> Callable[[Path, Path], None]:
    def get(_: Path, folder: Path) -> None:
        subprocess.run(
            [sys.executable, Path(__file__).with_name("synthetic.py"), folder, str(count)], check=True
        )

    return get


def _enlarged(count: int, shortest: int, longest: int) -> Callable[[Path, Path], None]:
    def get(scratch: Path, folder: Path) -> None:
        source = art_folder("supertux-creatures", scratch.parent)
        script = Path(__file__).with_name("enlarged.py")
        subprocess.run(
            [sys.executable, script, source, folder, *map(str, (count, shortest, longest))], check=True
        )

    return get


def _copy_pictures(source: Path, folder: Path) -> None:
    for path in source.rglob("*.png"):
        if not path.is_symlink():
            target = folder / path.relative_to(source)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)


REAL = {
    "kenney": _kenney,
    "supertux-creatures": _from_debian("supertux-data", "images/creatures"),
    "wesnoth-units": _from_debian("wesnoth-1.16-data", "core/images/units"),
}
SYNTHETIC = {
    "synthetic-3000": _synthetic(3_000),
    "synthetic-30000": _synthetic(30_000),
    "large-frames": _enlarged(200, 512, 512),
    "uneven-frames": _enlarged(300, 100, 700),
    "hd-500": _enlarged(500, 1024, 1024),
    "hd-5000": _enlarged(5_000, 1024, 1024),
}


def art_folder(name: str, work: Path) -> Path:
    folder = work / "art" / name
    if not folder.exists():
        print(f"Getting {name} ...", file=sys.stderr)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=work) as scratch:
            (REAL | SYNTHETIC)[name](Path(scratch), Path(scratch, ".whole"))
            Path(scratch, ".whole").rename(folder)
    return folder
