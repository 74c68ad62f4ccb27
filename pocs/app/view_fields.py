"""A detector's SVMs as the fields of a model file, and back."""

from pocs.app.field_checks import Fields, array
from pocs.detector.members import Bumps, Member
from pocs.detector.scaling import Scaler, Tails
from pocs.detector.views import Averaged, Views
from pocs.detector.whitening import Whitener


def views_fields(views: Views | Averaged) -> Fields:
    """Either `local` and `whitened`, or the `members` of a model that began as version 1."""
    if isinstance(views, Averaged):
        return {
            "members": [_scaler_fields(m.scaler) | bumps_fields(m.bumps) for m in views.members]
        }
    blocks = [bumps_fields(block) for block in views.blocks]
    return {
        "local": _scaler_fields(views.scaler) | {"blocks": blocks},
        "whitened": {
            **whitener_fields(views.whitened.scaler),
            **bumps_fields(views.whitened.bumps),
            "slope": views.slope,
            "shift": views.shift,
        },
    }


def _scaler_fields(scaler: Scaler) -> Fields:
    tails = scaler.tails
    return {
        "tails": tails and {"median": tails.median.tolist(), "width": tails.width.tolist()},
        "centre": scaler.centre.tolist(),
        "spread": scaler.spread.tolist(),
        "surprise": scaler.surprise,
        "knee": scaler.knee,
        "rounding": scaler.rounding,
    }


def whitener_fields(whitener: Whitener) -> Fields:
    """A whitener, with its scaler."""
    return {
        **_scaler_fields(whitener.scaler),
        "mean": whitener.mean.tolist(),
        "axes": whitener.axes.tolist(),
        "variances": whitener.variances.tolist(),
        "ridge": whitener.ridge,
    }


def bumps_fields(bumps: Bumps) -> Fields:
    """One SVM."""
    return {
        "gammas": bumps.gammas.tolist(),
        "alpha": bumps.alpha.tolist(),
        "support_vectors": bumps.support_vectors.tolist(),
    }


def views_from(fields: Fields, width: int) -> Views | Averaged:
    """The SVMs of a body. `width` counts the columns once categories are expanded."""
    if fields.get("members"):
        return Averaged([member_from(member, width) for member in fields["members"]])
    local, whitened = fields["local"], fields["whitened"]
    if not local["blocks"]:
        raise ValueError("there are no blocks")
    return Views(
        scaler=_scaler(local, width),
        blocks=[bumps_from(block, width) for block in local["blocks"]],
        whitened=Member(whitener_from(whitened, width), bumps_from(whitened, width)),
        slope=float(array(whitened, "slope", positive=True)),
        shift=float(array(whitened, "shift")),
    )


def member_from(fields: Fields, width: int) -> Member[Scaler]:
    """One of version 1's members."""
    return Member(_scaler(fields, width), bumps_from(fields, width))


def _scaler(fields: Fields, width: int) -> Scaler:
    tails = fields.get("tails")
    return Scaler(
        centre=array(fields, "centre", width),
        spread=array(fields, "spread", width),
        surprise=float(array(fields, "surprise")),
        knee=float(array(fields, "knee", positive=True)),
        rounding=float(array(fields, "rounding")),
        tails=Tails(array(tails, "median", width), array(tails, "width", width)) if tails else None,
    )


def whitener_from(fields: Fields, width: int) -> Whitener:
    """The inverse of `whitener_fields`."""
    if ((variances := array(fields, "variances", None)) < 0).any():
        raise ValueError("variances is out of range")
    return Whitener(
        scaler=_scaler(fields, width),
        mean=array(fields, "mean", width),
        axes=array(fields, "axes", width, len(variances)),
        variances=variances,
        ridge=float(array(fields, "ridge", positive=True)),
    )


def bumps_from(fields: Fields, width: int) -> Bumps:
    """The inverse of `bumps_fields`."""
    alpha = array(fields, "alpha", None, positive=True)
    vectors = array(fields, "support_vectors", len(alpha), width)
    return Bumps(array(fields, "gammas", width, positive=True), vectors, alpha)
