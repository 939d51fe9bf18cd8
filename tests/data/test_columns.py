import numpy as np
import pandas as pd
import pytest

from edukit import Dataset
from edukit.data.columns import choose, number_columns

pytestmark = pytest.mark.filterwarnings("error")

BIRDS = pd.DataFrame(
    {
        "tag": ["N1A1", "N1A2", "N2A1", "N2A2"],
        "seen": ["2007-11-11", "2007-11-16", "2008-01-02", "2008-01-03"],
        "bill": [39.1, 39.5, np.nan, 46.5],
        "Mass (g)": pd.array([3750, 3800, 3250, 4500], dtype="Int64"),
        "wing": ["181", "186x", "195", "NA"],
        "species": pd.Categorical(["Adelie", "Adelie", "Gentoo", None]),
    }
)


def test_a_column_with_a_slip_counts_as_numbers_but_tags_and_dates_do_not():
    assert number_columns(BIRDS) == ["bill", "Mass (g)", "wing"]


def test_a_column_whose_numbers_start_late_counts_as_numbers():
    frame = pd.DataFrame({"late": ["NA"] * 500 + ["1.5"], "never": "NA"})
    assert number_columns(frame) == ["late"]


def test_a_column_with_a_slip_is_never_dropped_in_silence():
    with pytest.raises(ValueError, match="Row 1, column 'wing': '186x'"):
        choose(BIRDS)


def test_only_gaps_in_the_chosen_columns_drop_a_row(capsys):
    data, note = choose(BIRDS, ["bill", "Mass (g)"], "species")
    assert data == Dataset([[39.1, 3750], [39.5, 3800]], ["Adelie"] * 2, ["bill", "Mass (g)"])
    assert note == "Left out 2 of 4 rows, for gaps in 'bill', 'species'."
    assert choose(BIRDS, ["Mass (g)"], "tag")[1] == ""
    assert capsys.readouterr().out == ""


def test_from_frame_prints_the_note(capsys):
    assert len(Dataset.from_frame(BIRDS, "Mass (g)")) == 3
    assert capsys.readouterr().out == "Left out 1 of 4 rows, for gaps in 'species'.\n"


def test_names_are_found_whatever_their_case_and_punctuation():
    assert choose(BIRDS, ["mass_g"], " Species")[0].features == ("Mass (g)",)


def test_an_exact_name_beats_a_near_one():
    frame = pd.DataFrame({"x": [1], "X": [2], "kind": ["a"]})
    assert choose(frame, ["X"])[0].X.tolist() == [[2]]


def test_a_frame_with_numbered_columns_works():
    data, _ = choose(pd.DataFrame([[1, 2, 0], [3, 4, 1]]))
    assert data == Dataset([[1, 2], [3, 4]], [0, 1], ["0", "1"])


def test_a_class_called_average_is_not_taken_for_a_summary():
    frame = pd.DataFrame({"x": [1, 2, 3, 2], "grade": ["poor", "average", "good", "average"]})
    assert len(choose(frame)[0]) == 4


@pytest.mark.parametrize(
    ("frame", "features", "label", "cause"),
    [
        (BIRDS, ["bill"], "kind", "no column 'kind'. The columns are: 'tag', 'seen', 'bill'"),
        (BIRDS, ["bill", "tag"], None, "Row 0, column 'tag'"),
        (BIRDS, ["bill", "bill"], None, "repeat a column"),
        (BIRDS, ["bill"], "bill", "both a feature and the label"),
        (BIRDS[["tag", "species"]], None, None, "no features"),
        (BIRDS.iloc[2:], ["bill"], None, "No row is complete"),
        (BIRDS.iloc[:0], None, None, "empty"),
        (BIRDS.assign(bill=np.inf), ["bill"], None, "Row 0, column 'bill': 'inf'"),
        (pd.DataFrame({"x": range(30), "mass": range(30)}), None, None, "a measurement"),
        ("birds.csv", None, None, "use read_table"),
    ],
)
def test_a_bad_choice_gets_a_message_that_names_the_cause(frame, features, label, cause):
    with pytest.raises(ValueError, match=cause):
        choose(frame, features, label)
