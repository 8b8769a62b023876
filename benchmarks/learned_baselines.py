"""Compact versions of the paper's two best learned baselines (its appendix A), for 2-D series.

Each gets Eddyline's time budget, standardised values, a one-cycle learning rate, and the same last
tenth of the training snapshots to choose its checkpoint by.
"""

import time
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch
import typer
from scipy.spatial import cKDTree
from torch import Tensor, nn
from torch.nn import functional as F

from series import Series


class Tnp(nn.Module):
    """A transformer over context and query tokens, with roles. Queries see only the context."""

    batch, queries, rate = 8, 256, 1e-3

    def __init__(self, points: Tensor, sensors: Tensor, variables: int) -> None:
        super().__init__()
        self.points, self.sensors = points, sensors
        self.embed, self.roles = nn.Linear(2 + variables, 128), nn.Embedding(2, 128)
        self.layers = nn.ModuleList(
            nn.TransformerDecoderLayer(128, 4, 256, dropout=0, batch_first=True) for _ in range(4)
        )
        self.head = nn.Sequential(nn.Linear(128, 128), nn.ReLU(), nn.Linear(128, 2 * variables))

    def forward(self, readings: Tensor, asked: Tensor) -> Tensor:
        count, rows = len(self.sensors), torch.cat([self.sensors, asked])
        places = self.points[rows].expand(len(readings), -1, -1)
        tokens = self.embed(torch.cat([places, F.pad(readings, (0, 0, 0, len(asked)))], dim=2))
        tokens = tokens + self.roles((torch.arange(len(rows)) >= count).long())
        for layer in self.layers:
            context = tokens[:, :count]
            tokens = layer.norm1(
                tokens + layer.self_attn(tokens, context, context, need_weights=False)[0]
            )
            tokens = layer.norm2(tokens + layer.linear2(F.relu(layer.linear1(tokens))))
        return self.head(tokens[:, count:])

    def loss(self, output: Tensor, truth: Tensor) -> Tensor:
        mean, raw = output.chunk(2, dim=2)
        return F.gaussian_nll_loss(mean, truth, (0.1 + 0.9 * F.softplus(raw)) ** 2)


class VoronoiCnn(nn.Module):
    """Seven 7 × 7 convolutions of 48 channels over the nearest reading and a sensor mask."""

    batch, queries, rate = 2, 8192, 1e-3

    def __init__(self, points: Tensor, sensors: Tensor, variables: int) -> None:
        super().__init__()
        sides = points.amax(dim=0) - points.amin(dim=0)
        self.points = 2 * (points - points.amin(dim=0)) / sides - 1
        pixels = min(max(len(points), 1500), 4000)  # More would leave it too few steps.
        width, height = (sides * (pixels / sides.prod()).sqrt()).round().int().tolist()
        ticks = torch.linspace(-1, 1, width), torch.linspace(-1, 1, height)
        grid = torch.stack(torch.meshgrid(*ticks, indexing="xy"), dim=-1) * sides
        where = self.points[sensors] * sides
        self.owner = torch.from_numpy(cKDTree(where).query(grid)[1])
        self.mask = torch.zeros(height * width)
        self.mask[cKDTree(grid.reshape(-1, 2)).query(where)[1]] = 1
        layers = []
        for inputs in [variables + 1, *[48] * 6]:
            layers += [nn.Conv2d(inputs, 48, 7, padding="same"), nn.ReLU()]
            nn.init.kaiming_normal_(layers[-2].weight)
        self.layers = nn.Sequential(*layers, nn.Conv2d(48, variables, 3, padding="same"))

    def forward(self, readings: Tensor, asked: Tensor) -> Tensor:
        mask = self.mask.view(1, *self.owner.shape, 1).expand(len(readings), -1, -1, -1)
        image = self.layers(torch.cat([readings[:, self.owner], mask], dim=3).permute(0, 3, 1, 2))
        where = self.points[asked].expand(len(readings), 1, -1, -1)
        return F.grid_sample(image, where, align_corners=True)[:, :, 0].mT

    def loss(self, output: Tensor, truth: Tensor) -> Tensor:
        return F.mse_loss(output, truth)


def fit(network: Tnp | VoronoiCnn, values: Tensor, sensors: Tensor, seconds: float) -> None:
    split, variables = round(0.9 * len(values)), values.shape[2]
    held_back = values[split:][:: -(-(len(values) - split) // 16)]
    checked = torch.randperm(values.shape[1])[:1024]
    optimiser = torch.optim.AdamW(network.parameters(), network.rate)
    started, checks, best = time.monotonic(), 0, (np.inf, network.state_dict())
    while checks < 15:
        share = (time.monotonic() - started) / seconds
        optimiser.param_groups[0]["lr"] = network.rate * np.interp(share, [0, 0.1, 1], [0.05, 1, 0])
        batch = values[torch.randint(split, [network.batch])]
        asked = torch.randperm(values.shape[1])[: network.queries]
        optimiser.zero_grad()
        network.loss(network(batch[:, sensors], asked), batch[:, asked]).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        if share * 15 >= checks + 1:
            with torch.no_grad():
                output = network(held_back[:, sensors], checked)[..., :variables]
            if (error := F.mse_loss(output, held_back[:, checked]).item()) < best[0]:
                best = error, deepcopy(network.state_dict())
            checks += 1
    network.load_state_dict(best[1])


def main(file: Path, minutes: float = 3) -> None:
    series = Series.read(file)
    past, tree = series.train, cKDTree(series.train.points)
    mean, scale = past.values.mean(axis=(0, 1)), past.values.std(axis=(0, 1))
    points = torch.tensor(
        (past.points - past.points.mean(axis=0)) / past.points.std(axis=0).max()
    ).float()
    values, sensors = torch.tensor((past.values - mean) / scale), torch.tensor(series.sensors)
    for name, kind in (("TNP", Tnp), ("Voronoi CNN", VoronoiCnn)):
        torch.manual_seed(0)
        network = kind(points, sensors, len(past.names))
        fit(network, values, sensors, 60 * minutes)

        @torch.no_grad()
        def reconstruct(_, readings, at, network=network):
            given = torch.tensor((readings - mean) / scale).float()[None]
            output = network(given, torch.tensor(tree.query(at)[1]))
            return output[0, :, : len(mean)].numpy() * scale + mean

        series.score(name, reconstruct)


if __name__ == "__main__":
    typer.run(main)
