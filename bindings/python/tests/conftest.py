import pathlib

import pytest


@pytest.fixture(scope="session")
def checkout():
    return pathlib.Path(__file__).resolve().parents[3]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
