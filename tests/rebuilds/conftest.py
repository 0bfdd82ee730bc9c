import pytest

from atlaspack.imaging import drawing


@pytest.fixture(autouse=True)
def small_bands(monkeypatch):
    """So that a small page has several."""
    monkeypatch.setattr(drawing, "_BAND_BYTES", 1)
