import pytest
from ipywidgets import Widget


@pytest.fixture(autouse=True)
def close_widgets():
    yield
    Widget.close_all()
