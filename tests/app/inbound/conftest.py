import pytest

from tests.support.scenes import Scenes


@pytest.fixture(scope="session")
def scenes(opened_league, tmp_path_factory):
    return Scenes(opened_league, tmp_path_factory.mktemp("scenes"))


@pytest.fixture(scope="module")
def app(scenes):
    with scenes.league.app() as opened:
        yield opened
