"""The direction of a Muon step (Jordan et al., 2024), with which convolutions learn in fewer steps."""

import torch
from torch import Tensor


def with_momentum(weight: Tensor, momentum: Tensor) -> Tensor:
    """Takes the weight's gradient into `momentum`, and gives Nesterov's look ahead, a row for each filter."""
    assert weight.grad is not None
    momentum.lerp_(weight.grad, 0.05)
    return weight.grad.lerp(momentum, 0.95).flatten(1)


def orthogonalised(matrix: Tensor) -> Tensor:
    """With its singular values brought near 1, by a Newton–Schulz iteration.

    PyTorch's own does this in bfloat16, which on many processors takes longer than the rest of a step.
    """
    x: Tensor = matrix / (matrix.norm() + 1e-12)
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x
