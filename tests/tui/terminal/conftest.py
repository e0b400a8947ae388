import pytest


@pytest.fixture
def home(folders):
    folders.settings.write_text("[play]\npace = 0\npass_notice = 0\n")
    return folders.data
