import numpy as np
import pytest
from markupsafe import Markup

from edukit import KNN, Walkthrough, datasets
from edukit.models import scan
from tests.widgets.hand import Hand


@pytest.mark.parametrize("k", [1, 2, 3, 4, 9])
def test_the_scan_gives_the_answer_of_knn(k):
    random = np.random.default_rng(k)
    X, y = random.uniform(0, 1e4, (40, 2)), random.choice(["a", "b", "c"], 40)
    queries = random.uniform(-1e4, 2e4, (200, 2))
    answers = [scan.classify(X.tolist(), y.tolist(), query, k) for query in queries]
    assert answers == KNN(k).fit(X, y).predict(queries).tolist()


def test_the_scan_of_the_whole_grid_gives_the_regions_of_knn():
    X, y = np.random.default_rng(0).uniform(0, 10, (5, 2)), datasets.five_points().y
    answers = scan.classify_grid(X.tolist(), y.tolist(), 3)
    assert len(answers) == 250 * 250
    assert list(answers.values()) == KNN(3).fit(X, y).predict(list(answers)).tolist()


def test_the_scan_refuses_fewer_than_k_points():
    with pytest.raises(ValueError, match="lower K"):
        scan.classify([(0, 0)], ["a"], (1, 1), 2)


def test_the_slots_and_the_marked_line_move_in_step():
    hand = Hand(Walkthrough())
    hand.click((7, 3))
    assert hand.playground.data == datasets.five_points()
    taken = []
    for _ in range(hand.control("Step").max):
        hand.press("Next")
        marked = hand.board.aside.value.split('<div class="edukit-now">')[1].split("</div>")[0]
        if Markup(marked).striptags() == "distances[farthest] = distance":
            taken.append(hand.playground.steps[hand.control("Step").value].variables["slots"])
    # From (7, 3) the points lie at 6.32, 6.08, 2.24, 2.24 and 1.
    assert taken == [[0, -1, -1], [0, 1, -1], [0, 1, 2], [3, 1, 2], [3, 4, 2]]
    assert "Votes: blue 1, red 2. The answer at the star is red." in hand.text
