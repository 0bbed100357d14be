"""Gradient descent, as both networks use it."""

from collections.abc import Callable, Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.optim.adamw import adamw

WARM_UP = 0.04
STEEPEST = 2.0
# Sorting more at once saves more padding, but batches of one kind of form teach worse.
BATCHES_SORTED = 4


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def batches(sizes: NDArray[np.int64], batch: int, random: np.random.Generator) -> Iterator[NDArray[np.int64]]:
    """Endless batches of rows. Rows of like size go together, which saves padding."""
    queue = np.zeros(0, dtype=np.int64)
    span = batch * BATCHES_SORTED
    while True:
        while len(queue) < span:
            queue = np.concatenate((queue, random.permutation(len(sizes))))
        rows, queue = queue[:span], queue[span:]
        yield from random.permutation(rows[np.argsort(sizes[rows], kind="stable")].reshape(-1, batch))


def descend(
    network: nn.Module,
    loss: Callable[[], Tensor],
    steps: int,
    rate: float,
    decay: float,
    report: Callable[[float], None],
) -> None:
    """Adam, with a rate that rises quickly and then falls in a line to nothing."""
    # The function, because the optimizer class spends over a second importing torch's compiler.
    moments = {p: (torch.zeros_like(p), torch.zeros_like(p), p.new_zeros(())) for p in network.parameters()}
    network.train()
    for step in range(steps):
        done = step / steps
        if step % 10 == 0:
            report(done)
        loss().backward()
        used = [(p, p.grad, *moments[p]) for p in moments if p.grad is not None]
        parameters, slopes, means, squares, counts = map(list, zip(*used, strict=True))
        nn.utils.clip_grad_norm_(parameters, STEEPEST, foreach=True)
        with torch.no_grad():
            adamw(
                parameters, slopes, means, squares, [], counts, fused=True, amsgrad=False, maximize=False,
                lr=rate * min((step + 1) / (WARM_UP * steps + 1), 1.0, 1.5 * (1 - done)),
                beta1=0.9, beta2=0.98, weight_decay=decay, eps=1e-8,
            )  # fmt: skip
        for parameter in parameters:
            parameter.grad = None
    network.eval()
