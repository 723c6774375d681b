"""Makes the lessons that ship with the program: `python -m scripts.make_lessons`.

Every number in a caption is computed from the scene that it stands under.
"""

from pathlib import Path

from knn_gui.files.scene_file import write_lesson
from scripts.make_lessons import by_hand, features, images, theory, tuning

LESSONS = {
    "four-points": by_hand.four_points,
    "choosing-k": tuning.choosing_k,
    "ties": by_hand.ties,
    "distance": by_hand.distance,
    "units": features.units,
    "outliers": tuning.outliers,
    "noise": features.noise,
    "whole-course": features.whole_course,
    "which-points": tuning.which_points,
    "digits": images.digits,
    "bias-and-variance": theory.bias_and_variance,
    "bayes-limit": theory.bayes_limit,
    "curse": theory.curse,
    "cross-validation": theory.cross_validation,
}


def write_all(folder: Path) -> None:
    for number, (name, make) in enumerate(LESSONS.items(), 1):
        write_lesson(folder / f"{number:02}-{name}.knn.json", make())
