import numpy as np
from scipy import stats


def fit_of(counts, chances):
    """The p-value of a chi-squared test, with the rare outcomes pooled."""
    expected = chances * counts.sum()
    rare = expected < 10
    assert not counts[chances == 0].any()
    seen, due = (np.append(x[~rare], x[rare].sum()) for x in (counts, expected))
    return stats.chisquare(seen[due > 0], due[due > 0]).pvalue if np.sum(due > 0) > 1 else 1.0
