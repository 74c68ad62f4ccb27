import numpy as np
import pandas as pd
import pytest

from pocs.app import fit_table, read_table, save_model
from pocs.app.cli import main
from pocs.app.usable_data import gather


@pytest.fixture(scope="session")
def readings():
    """A time and three sensors."""
    values = np.random.default_rng(0).normal([1500, 60, -4], [20, 1, 0.1], size=(120, 3)).round(2)
    frame = pd.DataFrame(values, columns=["speed", "heat (°C)", "tilt"])
    frame.insert(0, "time", pd.date_range("2026-01-01", periods=120, freq="h").astype(str))
    return frame


@pytest.fixture(scope="session")
def fitted(readings):
    return fit_table(readings)


@pytest.fixture(scope="session")
def used():
    """What `fit` would take from a table, which may be given as its text."""

    def run(source, label=None, normal=(), ignore=(), use=(), **options):
        source = source.encode() if isinstance(source, str) else source
        return gather(read_table(source, **options), label, normal, ignore, use)

    return run


@pytest.fixture
def folder(tmp_path, monkeypatch, readings, fitted):
    """A working folder that holds log.csv and its model, log.pocs."""
    monkeypatch.chdir(tmp_path)
    readings.to_csv("log.csv", index=False)
    save_model(fitted, "log.pocs")
    return tmp_path


@pytest.fixture
def pocs(folder, capsys):
    """Run a command there, and return its status, output and messages."""

    def run(command, *more):
        try:
            status = main([*command.split(), *more])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
