"""The manual's Python examples run, one after another as a reader meets them."""

import re
from pathlib import Path

import numpy as np

from conftest import TOKEN

ROOT = Path(__file__).parents[1]
PAGES = ["docs/reconstruction.md", "docs/service.md", "docs/streaming.md"]


def test_the_examples_run(server, monkeypatch):
    monkeypatch.setenv("EDDYLINE_TOKEN", TOKEN)
    names = {}
    for page in PAGES:
        for example in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S):
            exec(example.replace("localhost:50051", server.address), names)
    np.testing.assert_allclose(names["estimate"].values, names["flow"].values[-1], atol=0.01)


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
