"""What every test of the command shares."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keeps the tests out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOXNAV_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def public_data():
    folder = os.environ.get("VOXNAV_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("VOXNAV_DATA does not name the public data")
    return Path(folder).resolve()
