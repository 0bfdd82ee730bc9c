"""The preview in headless Chromium, handled as an artist would: by its controls and its pixels."""

import json
from base64 import b64decode
from io import BytesIO

from PIL import Image, ImageOps

from tests.in_process import run
from tests.support import visible


class Tab:
    def __init__(self, remote):
        self._remote = remote

    def __call__(self, method, *arguments):
        """Any method of Playwright's Page. An error in the page's script fails the test."""
        print(json.dumps([method, *arguments]), file=self._remote.stdin, flush=True)
        answer = json.loads(self._remote.stdout.readline() or '{"error": "Chromium did not start"}')
        assert "error" not in answer, answer["error"]
        return answer["value"]

    def open(self, url, **options):
        """Paused, as for a user who asks for less motion, and on a clock that only the test moves."""
        self("open", {"isPaused": url.startswith("file:"), **options})
        self("goto", url)
        self("waitForSelector", "#list .animation, #problems:not(:empty)")

    def preview(self, folder, *arguments, **options):
        done = run("preview", *arguments, "--html", "seen.html", cwd=folder)
        assert done.returncode == 0, done.stderr
        self.open((folder / "seen.html").as_uri(), **options)

    def text(self, selector):
        return self("textContent", selector)

    def texts(self, selector):
        return self(
            "evaluate", f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.textContent)"
        )

    def press(self, *keys):
        for key in keys:
            self("keyboard.press", key)

    def choose(self, set_name, animation):
        label = json.dumps(f"{set_name} / {animation}")
        self(
            "evaluate",
            f"[...document.querySelectorAll('.animation')].find(e => e.ariaLabel === {label}).click()",
        )

    def hide_overlays(self):
        self("evaluate", "document.querySelectorAll('#overlays :checked').forEach(box => box.click())")

    def show_encoding(self, label, view="#stage"):
        """Waits until it has been decoded."""
        button = f"{view}-encodings button:text-is({json.dumps(label)})"
        self("dispatchEvent", button, "click")
        self("waitForSelector", f"{button}[aria-pressed=true]")

    def canvas(self, selector="#stage"):
        url = self("evaluate", f"document.querySelector('{selector}').toDataURL()")
        return Image.open(BytesIO(b64decode(url.partition(",")[2]))).convert("RGBA")

    def zoom(self, selector="#stage"):
        return int(self.text(f"{selector}-zoom .level").removeprefix("Fit ").removesuffix("%")) // 100

    def shows(self, picture):
        """Whether the stage holds this picture and nothing else, with every pixel a sharp square."""
        drawn, zoom = self.canvas(), self.zoom()
        wanted = picture.resize((picture.width * zoom, picture.height * zoom), Image.Resampling.NEAREST)
        return visible(drawn.crop(drawn.getbbox())) == visible(wanted.crop(wanted.getbbox()))

    def picture(self, selector="#stage"):
        """What is drawn, in the atlas's pixels. Of a page, that is all inside the line around it."""
        drawn, zoom = self.canvas(selector), self.zoom(selector)
        drawn = ImageOps.crop(drawn.crop(drawn.getbbox()), 1 if selector == "#page" else 0)
        return drawn.resize((drawn.width // zoom, drawn.height // zoom), Image.Resampling.NEAREST)

    def screen_position(self, x, y, selector="#stage"):
        """Of a spot that is measured, in the atlas's pixels, from the corner of what is drawn."""
        left, top, *_ = self.canvas(selector).getbbox()
        box = self("evaluate", f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")
        zoom = self.zoom(selector)
        return box["x"] + left + x * zoom, box["y"] + top + y * zoom

    def new_point(self, name):
        self("fill", "#mark-name", name)
        self.press("Enter")

    def new_box(self, name):
        self("fill", "#mark-name", name)
        self("click", "#add-box")

    def drag(self, start, end):
        for step in (["move", *start], ["down"], ["move", *end, {"steps": 3}], ["up"]):
            self(f"mouse.{step[0]}", *step[1:])

    def save(self):
        self("click", "#save")
        self("waitForSelector", "#save:text-is('Saved'), #notice.error:visible")
        assert self.text("#save") == "Saved", self.text("#notice p")

    def paste_rules(self, folder):
        """Copy each rule, and add it to the file that the page names. Gives those names."""
        files = self.texts("#rules b")
        for index, file in enumerate(files):
            self("click", f"#rules .copy >> nth={index}")
            self("waitForSelector", f"#rules div:nth-of-type({index + 1}) >> text=Copied")
            with open(folder / file, "a", encoding="utf-8", newline="") as config:
                config.write(self("evaluate", "navigator.clipboard.readText()"))
        return files
