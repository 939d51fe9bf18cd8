"""The notebook of playgrounds."""

import edukit
from tests.lessons.scenes import Lesson


def test_every_playground_is_shown_with_a_model_and_all_its_controls():
    lesson = Lesson("playground")
    kinds = [name for name in edukit.__all__ if name.endswith("Playground")]
    for kind in [*kinds, "Walkthrough"]:
        playground = lesson.scene(f"{kind}(")
        assert playground.controls is None
        assert playground.problem == ""
