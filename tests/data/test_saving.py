import csv

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from edukit import Dataset, datasets, read_table
from edukit.data.columns import choose
from edukit.data.tables import load_frame

FLOATS = st.floats(allow_nan=False, allow_infinity=False)
AWKWARD = ["=1+1", "'", "'a", "Red", "red", " red", "NA", "1", "1,5", "True", "label", "Total", ""]
TEXT = st.sampled_from(AWKWARD) | st.text("aA1é ,;|.'\"=-\t\r\n", max_size=4)


@st.composite
def drawings(draw):
    features = draw(st.lists(TEXT.filter(bool), min_size=1, max_size=3, unique=True))
    kind = draw(st.sampled_from([TEXT, TEXT, st.integers(-(10**9), 10**9), FLOATS, st.booleans()]))
    labels = draw(st.lists(kind, min_size=1, max_size=5))
    return Dataset([[draw(FLOATS) for _ in features] for _ in labels], labels, features)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(drawings())
@example(Dataset([[0, 0]], ["a;b"], ["x", "y;z"]))
@example(Dataset([[1], [2], [3]], ["a", "b", "Total"]))
def test_points_labels_and_names_come_back_exactly(data):
    back, note = choose(load_frame(data.to_csv().encode(), "points.csv"))
    assert (back, back.y.dtype.kind, note) == (data, data.y.dtype.kind, "")


def test_the_text_is_plain_csv():
    assert Dataset([[1, 2.5]], ["red"]).to_csv() == "x,y,label\n1.0,2.5,red\n"


@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", "\r=1", " =1"])
def test_a_formula_is_text_in_a_spreadsheet(formula, tmp_path):
    data = Dataset([[1, 2]], [formula], [formula, "y"])
    data.to_csv(tmp_path / "points.csv")
    with (tmp_path / "points.csv").open(newline="") as file:
        header, row = csv.reader(file)
    assert header[0] == row[2] == f"'{formula}"
    assert read_table(tmp_path / "points.csv") == data


def test_accents_are_marked_as_utf8_for_excel(tmp_path):
    Dataset([[1, 2]], ["café"]).to_csv(tmp_path / "points.csv")
    assert (tmp_path / "points.csv").read_bytes() == "\ufeffx,y,label\n1.0,2.0,café\n".encode()


@pytest.mark.parametrize(
    ("name", "cause"), [("missing/points.csv", "cannot be written"), ("a.xlsx", r"a\.csv")]
)
def test_a_bad_path_gets_a_message_and_no_file(name, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        datasets.moons().to_csv(tmp_path / name)
    assert not list(tmp_path.iterdir())
