"""Whether to trust a fit: one of three levels, with the reasons and what to do about each."""

from dataclasses import dataclass
from enum import IntEnum

from pocs.app import diagnostics
from pocs.app.fitting import Fit
from pocs.app.wording import counted

MOST = 0.8  # of the known outliers, which a model must catch to pass without a word of caution
FEW_OUTLIERS = 10  # fewer say little about detection
OVERSHOOT = 2  # times the rate that was asked for, beyond which the model is not what was wanted
TRY_IT = "score labelled rows that were kept out of the fit"


class Level(IntEnum):
    """How much there is against a model."""

    CLEAR, CARE, UNRELIABLE = range(3)


HEADLINES = {
    Level.CLEAR: "Nothing found against this model",
    Level.CARE: "Use this model with care",
    Level.UNRELIABLE: "Do not rely on this model",
}


@dataclass(frozen=True)
class Finding:
    """A reason for the verdict, and what to do. Each is a clause, with no full stop."""

    level: Level
    reason: str
    remedy: str


@dataclass(frozen=True)
class Verdict:
    """The level of the gravest finding, the same in words, and the findings from gravest down."""

    level: Level
    headline: str
    findings: tuple[Finding, ...]


def judge(fit: Fit) -> Verdict:
    """Weigh a fit's warnings, and how it does on its known outliers."""
    findings = _detection(fit) + [_weigh(fit, doubt) for doubt in fit.warnings]
    findings.sort(key=lambda finding: -finding.level)
    level = findings[0].level
    untested = level == Level.CLEAR and not len(fit.training.outliers)
    headline = HEADLINES[level] + (", but detection is untested" if untested else "")
    return Verdict(level, headline, tuple(findings))


def _weigh(fit: Fit, doubt: str) -> Finding:
    grave = doubt.startswith(
        (diagnostics.MISSES, diagnostics.OUT_OF_ORDER, *diagnostics.DEPENDENT)
    ) or (
        doubt.startswith(diagnostics.TOO_FEW)
        and fit.rate_interval[1] > OVERSHOOT * fit.detector.false_alarm_rate
    )
    reason, remedy = diagnostics.split(doubt)
    return Finding(Level.UNRELIABLE if grave else Level.CARE, reason, remedy or TRY_IT)


def _detection(fit: Fit) -> list[Finding]:
    """What the known outliers show, unless a warning already says it."""
    if any(doubt.startswith(diagnostics.MISSES) for doubt in fit.warnings):
        return []
    known, level = len(fit.training.outliers), Level.CARE
    catches = f"it catches {fit.caught:,} of {counted(known, 'known outlier')}"
    if not known:
        level = Level.CLEAR
        reason = "no row is labelled as an outlier, so nothing here shows that it catches faults"
        remedy = "score rows from a known fault, or add some and fit with --label and --normal"
    elif fit.caught < MOST * known:
        reason = f"{catches}, so a row with no alarm may still be a fault"
        remedy = "keep another check for faults, or accept a higher --false-alarm-rate"
    elif known < FEW_OUTLIERS:
        reason = f"{catches}, but so few say little about detection"
        remedy = f"label at least {FEW_OUTLIERS} faulty rows, and fit again"
    else:
        level = Level.CLEAR
        reason = f"{catches}, though it may do less well on faults that it has not seen"
        remedy = f"for a fair estimate, {TRY_IT}"
    return [Finding(level, reason, remedy)]
