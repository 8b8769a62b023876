"""The shipped encoder beside a plain autoencoder and PCA, on segments from the real fields."""

import sys

import numpy as np
import torch
from scipy.ndimage import uniform_filter
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from eddyline.patterns.corpus import Corpus, training_corpus
from eddyline.patterns.denoising import train_encoder
from eddyline.patterns.domain import Domain
from eddyline.patterns.encoder import LATENT, Autoencoder, distance_matrices
from eddyline.patterns.families import main_family
from fields import real_fields


def matrices(corpus: Corpus) -> np.ndarray:
    return distance_matrices(torch.tensor(corpus.shapes)).numpy()


def ssim(a: np.ndarray, b: np.ndarray) -> float:
    """With a 7 × 7 window and a range of one."""
    ma, mb, aa, bb, ab = (uniform_filter(x, (1, 7, 7)) for x in (a, b, a * a, b * b, a * b))
    above = (2 * ma * mb + 0.01**2) * (2 * (ab - ma * mb) + 0.03**2)
    below = (ma**2 + mb**2 + 0.01**2) * (aa - ma**2 + bb - mb**2 + 0.03**2)
    return float((above / below)[:, 3:-3, 3:-3].mean())


def uniformity(latents: np.ndarray) -> float:
    """Wang and Isola's, negated so that more is better."""
    unit = torch.nn.functional.normalize(torch.tensor(latents[:2000] - latents.mean(axis=0)))
    return -float(torch.pdist(unit).square().mul(-2).exp().mean().log())


def labelled(corpus: Corpus, count: int) -> Corpus:
    chosen = corpus[corpus.balanced(count, np.random.default_rng(1))]
    return chosen[np.flatnonzero(main_family(chosen.strengths) >= 0)]


def report(models: dict[str, Autoencoder], training: Corpus, unseen: Corpus) -> None:
    """The probe is fitted to generated segments. Both sets hold each family equally often."""
    fitted, tested = labelled(training, 15_000), labelled(unseen, 8000)
    pca = PCA(LATENT).fit(matrices(fitted).reshape(len(fitted), -1))
    ways = {
        name: (
            lambda c, m=m: m.encoder.vectors(c.shapes).numpy(),
            lambda z, m=m: m.matrices(torch.tensor(z)).numpy(),
        )
        for name, m in models.items()
    }
    ways["PCA"] = (
        lambda c: pca.transform(matrices(c).reshape(len(c), -1)),
        lambda z: pca.inverse_transform(z).reshape(-1, 32, 32),
    )
    for name, (encode, decode) in ways.items():
        latents, truth = encode(tested), matrices(tested)
        rebuilt = decode(latents)
        rmse = np.sqrt(np.mean((rebuilt - truth) ** 2))
        probe = make_pipeline(StandardScaler(), LogisticRegression(max_iter=500))
        probe.fit(encode(fitted), main_family(fitted.strengths))
        print(
            f"{name:10} RMSE {rmse:.4f}  PSNR {-20 * np.log10(rmse):.1f}  SSIM "
            f"{ssim(rebuilt, truth):.4f}  "
            f"probe {probe.score(latents, main_family(tested.strengths)):.3f}  "
            f"uniformity {uniformity(latents):.2f}",
            flush=True,
        )


if __name__ == "__main__":
    corpus = training_corpus(2000)
    plain = (
        Autoencoder.load(sys.argv[1]) if sys.argv[1:] else train_encoder(corpus, 8000, noise=False)
    )
    real = Corpus.of([(Domain(flow), 10_000) for _, flow in real_fields()])
    report({"denoising": Autoencoder.load(), "plain": plain}, corpus, real)
