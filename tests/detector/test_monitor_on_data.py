"""`Monitor` on the plant and the pump rig, and the counts by which it is judged."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

import pocs
from pocs.detector import Event
from pocs.detector.time_order.appraisal import Appraisal, appraise


def test_an_appraisal_counts_rows_faults_and_delays():
    faulty = np.array([mark == "1" for mark in "11000111100011000001"])
    alarms = np.array([mark == "1" for mark in "00000001111111011000"])
    events = [Event(7, 8, 8, 13, -1.0), Event(15, 16, 15, 16, -1.0)]
    how = appraise(alarms, events, faulty)
    assert how == Appraisal(11, 5, 9, 4, faults=4, delays=(3, 0), false_events=1)
    assert (how + how).f1 == pytest.approx(f1_score(faulty, alarms))
    assert (how + how).delays == (3, 0, 3, 0)


def test_the_plants_faults_are_found_and_its_normal_run_is_quiet():
    runs = dict(list(pocs.datasets.table("tennessee_eastman").set_index("run").groupby("run")))
    monitor = pocs.Monitor().fit(runs.pop("d00"))
    normal = runs.pop("d00_te")
    assert np.mean(monitor.predict(normal) < 0) <= 0.02 and not monitor.events(normal)
    for rows in runs.values():
        assert np.mean(monitor.predict(rows)[160:] < 0) > 0.9
        assert 160 <= monitor.events(rows)[0].raised < 185
    assert monitor.events(runs["d04_te"])[0].columns[0] == "XMV10"  # the reactor's cooling flow


@pytest.mark.skipif(not os.environ.get("POCS_SKAB"), reason="POCS_SKAB is not SKAB's valve1 folder")
@pytest.mark.filterwarnings("ignore::pocs.CalibrationWarning")
def test_the_pump_rig():
    how = Appraisal()
    for path in Path(os.environ["POCS_SKAB"]).glob("*.csv"):
        table = pd.read_csv(path, sep=";")
        rows = table.drop(columns=["datetime", "anomaly", "changepoint"])
        monitor, later = pocs.Monitor().fit(rows[:400]), rows[400:]
        faulty = table.anomaly.to_numpy()[400:] > 0
        how += appraise(monitor.predict(later) < 0, monitor.events(later), faulty)
    assert how.faults == 16 and len(how.delays) >= 15 and how.false_events <= 4
    assert how.f1 >= 0.83 and how.false_alarms / how.normal <= 0.1
