"""The bridge to libsvm, through scikit-learn."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC, OneClassSVM

from pocs.svm.dual import Answer, Dual, Effort


def solve(dual: Dual, effort: Effort) -> Answer:
    """Solve a one-class or soft-margin `dual` with libsvm."""
    # libsvm keeps kernel values to seven digits. A wide RBF kernel would spend them all on
    # 0.9999999, so libsvm is given the shifted matrix, in units of its range.
    kernel_range = dual.kernel_range or 1.0
    K = dual.kernel.shifted(dual.X, dual.X) / kernel_range
    settings = {"kernel": "precomputed", "max_iter": min(effort.max_iter, 2**31 - 1)}
    largest_cap = (dual.upper - dual.lower).max()

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # the caller gives its own warning
        if dual.total == 0:
            scale = kernel_range  # dividing the kernel by s is undone by multiplying C by s
            model = SVC(C=largest_cap * scale, tol=effort.tol, **settings).fit(K, -dual.q)
        else:
            scale = 1 / largest_cap  # this is νl: libsvm caps α at 1, so its α sum to νl
            model = OneClassSVM(nu=1 / dual.upper.sum(), tol=effort.tol * scale, **settings)
            model.fit(K, sample_weight=dual.upper * scale)

    beta = np.zeros(len(K))
    beta[model.support_] = model.dual_coef_[0] / scale
    return Answer(beta, int(np.sum(model.n_iter_)), converged=model.fit_status_ == 0)
