"""The flow and model that ship with the package. `python -m eddyline.samples` makes them."""

from pathlib import Path

VORTEX_STREET = Path(__file__).with_name("vortex_street.npz")
VORTEX_STREET_MODEL = Path(__file__).with_name("vortex_street")
TRAINED_SNAPSHOTS = 56
"""The model has seen only this many of the flow's snapshots, the first ones."""
