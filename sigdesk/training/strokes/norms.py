"""Measures the usual distances under a network, on writers it was not trained on."""

from collections.abc import Iterable

import numpy as np

from sigdesk.checks.repairs import likeliest
from sigdesk.checks.suitability import mismatch
from sigdesk.methods.strokes.comparison import compare, distances_among
from sigdesk.methods.strokes.network import Network, Norms
from sigdesk.validation.corpora import Corpus
from sigdesk.validation.panels import read_scan, shuffled


def measure_norms(corpora: Iterable[Corpus], network: Network) -> Norms:
    own, strangers, costs, imitations = [], [], [], []
    for corpus in corpora:
        firsts = []
        for writer in corpus.split("calibration"):
            signatures = list(filter(None, map(read_scan, shuffled(writer.genuine)[:8])))
            if len(signatures) > 3:
                own.append(distances_among(signatures, network)[np.triu_indices(len(signatures), 1)])
                costs += [found.forward.mean() for found in compare(signatures[0], signatures[1:], network)]
                forged = filter(None, map(read_scan, shuffled(writer.forged)[:6]))
                imitations += [
                    mismatch(compare(each, likeliest(each, signatures, network), network)) for each in forged
                ]
                firsts.append(signatures[0])
        strangers.append(distances_among(firsts[:8], network)[np.triu_indices(len(firsts[:8]), 1)])
    steadiest, typical, wildest = np.percentile([np.median(pairs) for pairs in own], [2, 50, 98])
    apart, unlike = np.percentile(np.concatenate(strangers), 3), np.percentile(imitations, 98)
    figures = steadiest - 0.7, steadiest, typical, wildest, apart, unlike, np.mean(costs)
    return Norms(*(round(float(figure), 3) for figure in figures))
