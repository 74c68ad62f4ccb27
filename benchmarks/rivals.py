"""The simple detectors that `OneClassDetector` is compared with. A higher score is more normal."""

from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import logsumexp
from sklearn.covariance import LedoitWolf
from sklearn.ensemble import IsolationForest
from sklearn.neighbors import LocalOutlierFactor, NearestNeighbors
from sklearn.svm import OneClassSVM

from pocs._checks import Floats

Scorer = Callable[[Floats], Floats]


def neighbours(train: Floats) -> Scorer:
    """The mean distance to five neighbours."""
    nearest = NearestNeighbors(n_neighbors=5).fit(train)
    return lambda X: -nearest.kneighbors(X)[0].mean(axis=1)


def svm_log_score(train: Floats, multiple: float, nu: float) -> Scorer:
    """libsvm's model at a multiple of gamma="scale", with a score that cannot underflow."""
    gamma = multiple / (train.shape[1] * train.var())
    model = OneClassSVM(gamma=gamma, nu=nu).fit(train)
    centres, alpha = model.support_vectors_, model.dual_coef_[0]
    return lambda X: logsumexp(-gamma * cdist(X, centres, "sqeuclidean"), b=alpha, axis=1)


def rivals(train: Floats, seed: int) -> dict[str, Scorer]:
    """What a user would otherwise run on standardised rows, each with its usual settings."""
    covariance = LedoitWolf().fit(train)
    return {
        "5-NN": neighbours(train),
        "Mahalanobis": lambda X: -covariance.mahalanobis(X),
        "LOF": LocalOutlierFactor(novelty=True).fit(train).score_samples,
        "forest": IsolationForest(random_state=seed).fit(train).score_samples,
        "limits": lambda X: -np.abs(X).max(axis=1),
        "default SVM": OneClassSVM().fit(train).score_samples,
        "8 × scale": svm_log_score(train, 8, 0.1),
    }
