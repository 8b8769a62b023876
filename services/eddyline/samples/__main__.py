"""Simulates the vortex street and trains its model. About five minutes on two cores."""

import shutil

import eddyline
from eddyline.samples import TRAINED_SNAPSHOTS, VORTEX_STREET, VORTEX_STREET_MODEL
from eddyline.samples.lattice import vortex_street

eddyline.write(vortex_street(), VORTEX_STREET)
model = eddyline.train(eddyline.read(VORTEX_STREET)[:TRAINED_SNAPSHOTS], steps=2500)
shutil.rmtree(VORTEX_STREET_MODEL, ignore_errors=True)
model.save(VORTEX_STREET_MODEL)
