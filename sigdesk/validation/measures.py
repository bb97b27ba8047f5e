"""Error measures. Each takes the values of genuine and of forged trials; higher is more alike."""

import numpy as np

from sigdesk.arrays import Floats


def error_curve(genuine: Floats, forged: Floats) -> tuple[Floats, Floats, Floats]:
    """Rising thresholds, and the FAR and FRR when values at or above each are accepted."""
    thresholds = np.append(np.unique(np.concatenate([genuine, forged])), np.inf)
    far = 1 - np.searchsorted(np.sort(forged), thresholds) / len(forged)
    frr = np.searchsorted(np.sort(genuine), thresholds) / len(genuine)
    return thresholds, far, frr


def eer(genuine: Floats, forged: Floats) -> float:
    """The equal error rate at one threshold, interpolated where FAR and FRR cross."""
    _, far, frr = error_curve(genuine, forged)
    return float(np.interp(0, frr - far, frr))


def least_hter(genuine: Floats, forged: Floats) -> tuple[float, float]:
    """The least half total error rate, (FAR + FRR) / 2, and a threshold that gives it."""
    thresholds, far, frr = error_curve(genuine, forged)
    best = int(np.argmin((far + frr)[:-1]))
    return float(far[best] + frr[best]) / 2, float(thresholds[max(best - 1, 0)] + thresholds[best]) / 2


def cost(log10_lr: Floats) -> Floats:
    """What each LR for a true proposition costs, in bits. Cllr (Brümmer and du Preez, 2006) is its mean."""
    bits: Floats = np.logaddexp(0, -log10_lr * np.log(10)) / np.log(2)
    return bits


def cllr_min(genuine: Floats, forged: Floats) -> float:
    """Cllr after the best rising map from these values to LRs: what discrimination alone costs."""
    from scipy.optimize import isotonic_regression

    _, far, frr = error_curve(genuine, forged)
    genuine_mass, forged_mass = np.diff(frr), -np.diff(far)
    mass = genuine_mass + forged_mass
    posterior = isotonic_regression(genuine_mass / mass, weights=mass).x
    sides = ((genuine_mass, posterior), (forged_mass, 1 - posterior))
    return float(sum(-side[side > 0] @ np.log2(belief[side > 0]) for side, belief in sides) / 2)
