"""shipping.py SOURCE WORK: the download, GPU memory and quality of each way to ship one set of art."""

import json
import shutil
import subprocess
import sys
import zlib
from math import log10
from pathlib import Path

import numpy as np
from PIL import Image

WAYS = (
    "",
    "--effort best",
    "--image-format webp",
    "--image-format webp --quality 85",
    "--colors 256",
    "--texture bc7",
    "--texture bc3",
    "--texture etc2",
    "--texture astc4x4",
    "--texture astc6x6",
    "--texture astc8x8",
    "--texture bc7 --mip-levels 2",
    "--texture bc7 --pieces 8",
)


def build(source: str, out: Path, flags: str) -> dict:
    shutil.rmtree(out, ignore_errors=True)
    command = [sys.executable, "-m", "atlaspack", "build", source, "-o", out, "--json", *flags.split()]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["atlases"][0]


def images_of(atlas: dict) -> list[str]:
    return [path for path in atlas["outputs"] if path.endswith((".png", ".webp"))]


def psnr(pages: list[str], exact_pages: list[str]) -> float:
    """As the summary measures a texture: premultiplied, where either picture is visible."""
    total = samples = 0
    for paths in zip(pages, exact_pages, strict=True):
        page, exact = (
            np.asarray(Image.open(path).convert("RGBA").convert("RGBa"), np.int32) for path in paths
        )
        errors = (page - exact)[(page[..., 3] > 0) | (exact[..., 3] > 0)]
        total, samples = total + int((errors * errors).sum(dtype=np.int64)), samples + errors.size
    return 10 * log10(255**2 * samples / total)


def main(source: str, work: str) -> None:
    print("| Flags | Download (MB) | On the GPU (MB) | Quality (dB) |\n|---|--:|--:|--:|")
    exact = images_of(build(source, Path(work, "exact"), ""))
    for flags in WAYS:
        atlas = build(source, Path(work, "shipped"), flags)
        if textures := atlas["textures"]:
            download = sum(len(zlib.compress(Path(texture["file"]).read_bytes())) for texture in textures)
            memory = sum(texture["memory"] for texture in textures)
            quality = f"{min(texture['psnr'] for texture in textures):.1f}"
        else:
            download, memory = atlas["bytes"], sum(4 * w * h for w, h in atlas["page_sizes"])
            is_lossy = "--quality" in flags or "--colors" in flags
            quality = f"{psnr(images_of(atlas), exact):.1f}" if is_lossy else "exact"
        name = f"`{flags}`" if flags else "none (PNG)"
        print(f"| {name} | {download / 1e6:.2f} | {memory / 1e6:.1f} | {quality} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
