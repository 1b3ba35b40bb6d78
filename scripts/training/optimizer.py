"""The Muon optimizer for convolutions. It needs fewer samples than Adam, which matters most on a CPU."""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM = 0.95
_NEWTON_SCHULZ_COEFFICIENTS = 3.4445, -4.7750, 2.0315
_NEWTON_SCHULZ_STEP_COUNT = 5
_ADAM_UPDATE_RMS = 0.2  # Updates are scaled to this, so that both optimizers take the same learning rate.


class ConvolutionMuon(torch.optim.Optimizer):
    """PyTorch's own Muon takes only matrices, and computes in a precision that most CPUs emulate slowly."""

    def __init__(self, weights: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(weights, {"lr": 0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weights in group["params"]:
            velocity = self.state[weights].setdefault("velocity", torch.zeros_like(weights))
            velocity.lerp_(weights.grad, 1 - _MOMENTUM)
            update = _orthogonalize(weights.grad.lerp(velocity, _MOMENTUM).flatten(1))
            scale = _ADAM_UPDATE_RMS * max(update.shape) ** 0.5
            weights.mul_(1 - group["lr"] * group["weight_decay"])
            weights.sub_(update.view(weights.shape), alpha=group["lr"] * scale)


def _orthogonalize(matrix: Tensor) -> Tensor:
    """Move all singular values of a wide matrix to about 1."""
    linear, cubic, quintic = _NEWTON_SCHULZ_COEFFICIENTS
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(_NEWTON_SCHULZ_STEP_COUNT):
        gram = matrix @ matrix.T
        polynomial = torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic)
        matrix = torch.addmm(matrix, polynomial, matrix, beta=linear)
    return matrix


def make_optimizers(network: torch.nn.Module, weight_decay: float) -> list[torch.optim.Optimizer]:
    """Return Muon for the inner convolutions, and AdamW for all other parameters."""
    inner = [each for each in network.parameters() if each.ndim == 4 and min(each.shape[:2]) >= 16]
    others = [each for each in network.parameters() if all(each is not weights for weights in inner)]
    return [ConvolutionMuon(inner, weight_decay), torch.optim.AdamW(others, weight_decay=0.01, fused=True)]
