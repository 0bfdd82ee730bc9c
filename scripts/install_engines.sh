#!/usr/bin/env bash
# Installs the engines and compilers that the tests run, on Debian or Ubuntu, for `run.py engines`.
# If dotnet is not on the PATH, micromamba puts it into the folder that is given.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(
    gcc g++ git make procps pkg-config libsdl2-dev libsdl2-image-dev libcjson-dev
    chromium love tiled libgl1-mesa-dri libglx-mesa0 libgl1 libegl1 libgles2 xvfb xauth
)
command -v npm >/dev/null || packages+=(nodejs npm)
command -v rustc >/dev/null || packages+=(rustc)
installed=$(dpkg-query -W -f '${Status}\n' "${packages[@]}" 2>/dev/null | grep -c 'install ok installed' || true)
if [ "$installed" -lt "${#packages[@]}" ]; then
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${packages[@]}" >/dev/null
fi
command -v dotnet >/dev/null || micromamba create -y -q -p "$1" -c conda-forge dotnet-sdk=8
npm ci --silent --prefix tests/engines
