"""Each language's own compiler takes the file of `-f names`, passes a right name and fails a wrong one."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.engines.launch import GAMES, run_godot, run_love
from tests.runtimes.test_javascript import TSC
from tests.runtimes.toolchains import C_FLAGS, ROOT, RUNTIMES, find_tool, run
from tests.support import noise, save, slow_after

ODD = [
    *("class", "PI", "self", "__proto__", "2 fast", "2-fast", "hit box", "hit_box", "Hit-Box", "-", "?", "x"),
    *("é", "u00e9", "剣", "🗡", 'a "b" \\ ??/ */ ${c} %s', "line\nbreak\u2028", "\u202eturned"),
]
ART = {
    name: noise(4, 4, name)
    for name in ("hero/walk_e1.png", "hero/walk_e2.png", "bat/fly1.png", "bat/fly2.png")
}


def rules(events):
    lines = (f"events.{json.dumps(name, ensure_ascii=False)} = 0" for name in events)
    return '[[sequences]]\nset = "hero"\nboxes.hit = [0, 0, 2, 2]\n' + "\n".join(lines)


@pytest.fixture
def names(pack):
    """Writes the file, and gives its text."""

    def write(file, events=ODD):
        pack(ART, f"-f json -f names=../{file}", rules(events))
        return Path(file).read_text(encoding="utf-8")

    return write


def event_constants(text):
    """In any of the languages whose events come between the points and the frames."""
    section = re.search(r"(?is)\bevents?\b(.*?)\bframes?\b", text)[1]
    return re.findall(r"(?m)^ +(?:public const string |pub const )?(\w+)(?:: &str)? = \"", section)


def assert_are_odd(printed):
    """Each line has the UTF-8 of one name, in hexadecimal."""
    assert sorted(bytes.fromhex(line).decode() for line in printed) == sorted(ODD)


@pytest.mark.slow
def test_typescript_with_the_runtime_and_both_engines(names):
    if not TSC.is_file():
        pytest.skip("typescript is not installed: run npm ci in tests/engines")
    names("names.ts")
    game = f"""
    import {{ Atlas, PhaserAtlas, PixiAtlas, Sprite }} from "./atlaspack.js";
    import type {{ EventName, Names }} from "./names";
    import * as PIXI from "pixi.js";

    export const all: Record<EventName, 0> = {json.dumps(dict.fromkeys(ODD, 0))};
    const atlas = await Atlas.load<Names>("atlas.json");
    const hero = new Sprite(atlas, "hero", "walk", "E");
    const bat = new PixiAtlas<Names>(PIXI, await PIXI.Assets.load("atlas.json")).createSprite("bat", "fly");
    declare const scene: Phaser.Scene;
    const either: Sprite<Names> = bat;
    const other = new PhaserAtlas<Names>(scene, "atlas").createSprite("hero", "walk", "E");
    new PIXI.Container().addChild(bat.view);
    hero.face(hero.nearestOrientation(1, 0)), hero.overlaps("hit", bat, "hit"), either.play("walk");
    bat.onEvent = (sprite, event) => event === "hit box" && sprite.view.destroy();
    other.view.setFlipX(true), atlas.findFrame("bat/fly1.png");
    """
    wrong = [
        *('hero.play("wlak")', 'hero.play("fly")', 'bat.play("walk")', 'other.face("W")', 'bat.box("hurt")'),
        *('hero.point("tip")', 'hero.overlaps("hit", bat, "hurt")', 'atlas.findFrame("fly1.png")'),
        *('new Sprite(atlas, "bat", "walk")', 'new Sprite(atlas, "rat", "fly")', 'hero.changeSet("rat")'),
        *('hero.onEvent = (_, event) => event === "hitbox"', "bat.view.setFlipX(true)", "other.view.pivot"),
    ]
    shutil.copy(RUNTIMES / "atlaspack.js", ".")
    paths = {name: [str(ROOT / "tests/engines/node_modules" / name)] for name in ("pixi.js", "phaser")}
    options = {"allowJs": True, "checkJs": True, "strict": True, "noEmit": True, "skipLibCheck": True}
    options |= {"target": "es2022", "module": "es2022", "moduleResolution": "bundler", "paths": paths}
    save(
        ".",
        {
            "game.ts": game + "".join(f"// @ts-expect-error\n{line};\n" for line in wrong),
            "tsconfig.json": json.dumps({"compilerOptions": options, "files": ["game.ts"]}),
        },
    )
    run([find_tool("node"), TSC])


@pytest.mark.slow
def test_python_with_the_runtime(names):
    pytest.importorskip("mypy")
    typed = re.search(r"Atlas\[.*\]", names("names.py"))[0]
    right = [
        "import typing",
        "from atlaspack_runtime import Atlas, Sprite",
        "from names import *",
        f'atlas = {typed}.load("out/atlas.json")',
        'hero, bat = Sprite(atlas, "hero", "walk", "E"), Sprite(atlas, "bat", "fly")',
        "hero.face(hero.nearest_orientation(1, 0)), hero.play(hero.animation)",
        'hero.overlaps("hit", bat, "hit"), atlas.find_frame("bat/fly1.png")',
        'hero.on_event = lambda sprite, event: event == "hit box" and sprite.play("walk")',
        'plain: Sprite = Sprite(Atlas.load("out/atlas.json"), "bat", "fly")',
        'plain.play("anything"), plain.overlaps("any", hero, "hit")',
        'print(*(name.encode().hex() for name in typing.get_args(EventName)), sep="\\n")',
    ]
    wrong = [
        *('hero.play("wlak")', 'hero.face("W")', 'hero.box("hurt")', 'hero.change_set("rat")'),
        *('hero.overlaps("hit", bat, "hurt")', 'atlas.find_frame("fly1.png")', 'Sprite(atlas, "rat", "fly")'),
        *('hero.on_event = lambda _, event: event == "hitbox"', 'hero.point("tip")'),
    ]
    shutil.copy(RUNTIMES / "__init__.py", "atlaspack_runtime.py")
    # Under --strict, a line that is ignored and has no error is itself an error.
    save(
        ".",
        {"right.py": "\n".join(right), "game.py": "\n".join(right + [f"{w}  # type: ignore" for w in wrong])},
    )
    run([sys.executable, "-m", "mypy", "--strict", "game.py"])
    assert_are_odd(run([sys.executable, "right.py"]).stdout.split())


@pytest.mark.parametrize(
    ("compiler", "language", "standard"), slow_after(1, [("gcc", "c", "c99"), ("g++", "c++", "c++11")])
)
def test_c(names, compiler, language, standard):
    events = re.findall(r"#define (MY_NAMES_EVENT_\w+)", names("my-names.h"))
    program = f"""
    #include "my-names.h"
    #include "my-names.h"
    #include <stdio.h>
    int main(void) {{
        const char *events[] = {{{", ".join(events)}, 0}}, **event, *at;
        for (event = events; *event; event++, puts(""))
            for (at = *event; *at; at++) printf("%02x", *at & 255);
        return MY_NAMES_ANIMATION_WALK[0] != 'w' || MY_NAMES_SEQUENCE_HERO_WALK_E[4] != '/';
    }}
    """
    command = [find_tool(compiler), f"-std={standard}", *C_FLAGS, "-I.", "-x", language, "-", "-o", "game"]
    run(command, stdin=program)
    assert_are_odd(run([Path("game").absolute()]).stdout.split())
    assert "WLAK" in run(command, stdin=program.replace("_WALK[", "_WLAK["), status=1).stderr


@pytest.mark.slow
def test_csharp(names):
    text = names("class.cs")
    events = ", ".join(f"Class.Event.{constant}" for constant in event_constants(text))
    program = f"""{text}
    static class Game {{
        static void Main() {{
            foreach (string name in new[] {{ {events} }})
                System.Console.WriteLine(System.Convert.ToHexString(System.Text.Encoding.UTF8.GetBytes(name)));
            System.Console.Error.Write(Class.Animation.WALK);
        }}
    }}"""
    # The SDK's compiler by itself, since each `dotnet build` takes many seconds.
    dotnet = Path(find_tool("dotnet")).resolve()
    csc = [dotnet, max(dotnet.parent.glob("sdk/*/Roslyn/bincore/csc.dll")), "-warnaserror", "-out:game.dll"]
    library = max(dotnet.parent.glob("shared/Microsoft.NETCore.App/*"))
    csc += [f"-r:{library}/System.{name}.dll" for name in ("Private.CoreLib", "Runtime", "Console")]
    config = {"runtimeOptions": {"framework": {"name": library.parent.name, "version": library.name}}}
    wrong = program.replace("Animation.WALK", "Animation.WLAK")
    save(".", {"Right.cs": program, "Wrong.cs": wrong, "game.runtimeconfig.json": json.dumps(config)})
    run([*csc, "Right.cs"])
    assert_are_odd(run([dotnet, "game.dll"]).stdout.split())
    assert "does not contain a definition for 'WLAK'" in run([*csc, "Wrong.cs"], status=1).stdout


@pytest.mark.slow
def test_rust(names):
    events = ", ".join(f"names::events::{constant}" for constant in event_constants(names("names.rs")))
    program = f"""
    #![deny(warnings)]
    mod names;
    fn main() {{
        for name in [{events}] {{ name.bytes().for_each(|byte| print!("{{byte:02x}}")); println!(); }}
        assert_eq!((names::animations::WALK, names::boxes::HIT), ("walk", "hit"));
    }}"""
    save(".", {"right.rs": program, "wrong.rs": program.replace("::WALK", "::WLAK")})
    run([find_tool("rustc"), "--edition=2021", "right.rs"])
    assert_are_odd(run([Path("right").absolute()]).stdout.split())
    assert "WLAK" in run([find_tool("rustc"), "--edition=2021", "wrong.rs"], status=1).stderr


def test_lua(names, tmp_path):
    walk, error, *events = run_love(tmp_path, "love/names.lua", names("names.lua"), {})
    assert walk == "walk"
    assert re.fullmatch(r"main.lua:\d+: the atlas has no animation WLAK", error)
    assert_are_odd(events)


@pytest.mark.godot
def test_gdscript(names, tmp_path):
    names("names.gd")
    walk, *events = run_godot(tmp_path, "godot/names.gd", {})
    assert walk == "hero/walk/E"
    assert_are_odd(events)
    save(".", {"wrong.gd": (GAMES / "godot/names.gd").read_text("utf-8").replace("WALK", "WLAK")})
    check = [find_tool("godot"), "--headless", "--check-only", "-s", "wrong.gd"]
    env = {f"XDG_{kind}_HOME": str(tmp_path / ".home") for kind in ("CONFIG", "DATA", "CACHE")}
    assert "WLAK" in run(check, env=env, status=1).stderr


def test_a_new_name_never_changes_what_a_constant_means(names):
    meanings = {}
    for count in range(1, len(ODD) + 1, 2):
        constants = re.findall(r"(?m)^const (EVENT_\w+) = &(.*)", names("names.gd", ODD[:count]))
        assert len(dict(constants)) == count
        for constant, name in constants:
            assert meanings.setdefault(constant, name) == name
    assert meanings["EVENT_HIT_BOX"] == '"hit box"'
    assert "EVENT_HIT_BOX" not in dict(constants)


def test_it_is_written_once_and_asks_nothing_of_the_pages(cli):
    save("art", ART)
    flags = "--scale 1 --scale 0.5 --rotate --flip --pieces 4 --alpha premultiply --texture rgba8"
    cli(f"build art -o plain {flags}")
    assert "names" not in cli(f"build art -o out {flags} -f json -f names=a.ts -f names=a.h").out
    cli(f"check art -o out {flags} -f json -f names=a.ts -f names=a.h")
    plain, out = ({path.name for path in Path(folder).iterdir()} for folder in ("plain", "out"))
    assert out - plain == {"a.ts", "a.h"}
    assert Path("out/atlas.json").read_bytes() == Path("plain/atlas.json").read_bytes()


def test_alone_it_comes_with_the_default_format(cli):
    save("art", ART)
    cli("build art -f names=a.ts")
    cli("check art -f json -f names=a.ts")


def test_each_atlas_has_its_own_file_until_its_folder_is_gone(cli):
    save("art", ART)
    refusal = cli("build art -o out --each -f json -f names=../src/names.h", code=2).err
    command = f"build art -o out --each -f json {refusal.partition('; use ')[2].replace(chr(92), '/')}"
    cli(command)
    assert '#define BAT_ANIMATION_FLY "fly"' in Path("src/bat.h").read_text()
    assert "fly" not in Path("src/hero.h").read_text()
    shutil.rmtree("art/bat")
    cli(command)
    assert [path.name for path in Path("src").iterdir()] == ["hero.h"]


@pytest.mark.parametrize("choice", ["names", "names=names.java", "names=src"])
def test_the_file_must_say_the_language(refused, choice):
    assert "FILE ends in one of .ts, .py, .cs, .h, .gd, .lua, .rs" in refused(ART, f"-f {choice}")


def test_a_file_of_the_user_s_is_kept(names):
    save(".", {"names.py": "mine = 1\n"})
    names("names.py")
    assert [path.read_text() for path in Path().glob("names.py*.bak")] == ["mine = 1\n"]
