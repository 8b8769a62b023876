"""Times every feature through every interface, beside a peer or a stated baseline.

    speed.py [SECTION...]

It prints a table in Markdown. A ratio above one means that Eddyline is the faster.
"""

import os
import sys
import tempfile
import warnings
from contextlib import chdir

import speed_exploring
import speed_reconstructing
import speed_starting

SECTIONS = {
    "chat": speed_exploring.chat,
    "start": speed_starting.start,
    "read": speed_reconstructing.read,
    "train": speed_reconstructing.train,
    "reconstruct": speed_reconstructing.reconstruct,
    "place": speed_reconstructing.place,
    "serve": speed_reconstructing.serve,
    "trace": speed_exploring.trace,
    "index": speed_exploring.index,
    "search": speed_exploring.search,
    "explore": speed_exploring.served,
}

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print("| Work | Through | Time | Added MB | Speed beside |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["EDDYLINE_HOME"] = folder
        for name in sys.argv[1:] or SECTIONS:
            SECTIONS[name]()
