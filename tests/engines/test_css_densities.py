from tests.support import noise, save


def test_one_link_shows_each_screen_the_smallest_scale_that_is_dense_enough(cli, browser):
    save("art", {f"spin{number}@2x.png": noise(16, 16, number) for number in (1, 2)})
    cli("build art -o out -f css --source-scale name --scale 0.5 --scale 1 --scale 2 --scale 3")
    pages = {0.5: "@0.5x", 0.75: "", 1: "", 1.25: "@2x", 2: "@2x", 3: "@3x", 4: "@3x"}
    seen = browser(["games/css_densities.js"], ["spin"], densities=list(pages))
    assert seen["shown"] == [[density, f"atlas{suffix}.png", 8, 1] for density, suffix in pages.items()]
