# Art in dev/gfx, pages to gfx/, metadata to data/: the settings are in atlaspack.toml.
ATLASPACK ?= atlaspack
ATLAS = data/atlas.json gfx/atlas.png

.PHONY: all atlas check clean
all: build/assets.tar

# Always run atlaspack. It compares file contents, so it also notices a removed or renamed frame.
atlas:
	$(ATLASPACK) build

# The empty recipe tells make to check these files' times again. An unchanged file keeps its time,
# so what depends on it is only rebuilt when the atlas really changed.
$(ATLAS): atlas ;

build/assets.tar: $(ATLAS)
	mkdir -p build
	tar -cf $@ data/atlas.json gfx

build/atlaspack.h:
	$(ATLASPACK) runtime c -o build

build/demo: demos/demo.c build/atlaspack.h | atlas
	$(CC) $< -Ibuild -o $@ $$(pkg-config --cflags --libs libcjson sdl2 SDL2_image) -lm

check:
	$(ATLASPACK) check --strict

clean:
	rm -rf build
