import pytest
from PIL import Image
from sklearn.metrics import precision_score, recall_score

import knn_gui as library
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.edits import set_plan


def test_the_true_error_as_json_and_as_text(knn_gui):
    expected = library.true_error(library.generate("mixture"), [1, 9])
    found = knn_gui("evaluate sample:mixture --truth -k 1,9 --json").json
    assert (found["method"], found["bayes_error"]) == ("truth", expected.bayes_error)
    assert [each["error_rate"] for each in found["results"]] == expected.error_rates.tolist()
    assert knn_gui("evaluate sample:mixture --truth -k 1").out.splitlines()[-2:] == [
        f"true error {expected.error_rates[0]:.1%}",
        f"Bayes error {expected.bayes_error:.1%}",
    ]
    assert (
        f"{expected.error_rates[1]:.1%}  lowest"
        in knn_gui("evaluate sample:mixture --truth -k 1,9").out
    )


def test_a_saved_scene_and_a_typed_recipe_have_the_same_truth(knn_gui):
    scene = library.generate("spirals", 90, 0.5, 3, 7, extra=2, extra_as="turned")
    library.save([library.load("sample:iris"), scene], "week1.knn.json")
    assert library.load("week1.knn.json", scene=2) == scene
    recipe = "Size=90, noise=.5,classes=3,seed=7,extra=2,extra-as=Turned,shape=spirals"
    typed = knn_gui("evaluate sample:moons --truth --json --generate", recipe).json
    assert typed == knn_gui("evaluate week1.knn.json --scene 2 --truth --json").json


def test_each_fold_and_each_class_is_scored(knn_gui):
    analysis = Analysis(set_plan(library.load("sample:wine"), method="folds", folds=4))
    result = analysis.result(analysis.test_job())
    found = knn_gui("evaluate sample:wine --folds 4 --json").json
    for name, score in (("precision", precision_score), ("recall", recall_score)):
        expected = score(result.truth, result.predictions[:, 0], average=None)
        assert found["results"][0][name] == pytest.approx(expected)
    assert [each["tested"] for each in found["by_fold"]] == [45, 45, 44, 44]
    assert sum(each["errors"] for each in found["by_fold"]) == found["results"][0]["errors"]
    assert (
        knn_gui("evaluate sample:imbalanced -k 150 --json").json["results"][0]["precision"][1]
        is None
    )


@pytest.mark.parametrize(
    ("options", "frames"),
    [
        ("--draw-again 3", 4),
        ("--draw-again 2 --compare k=1,50", 3),
        ("--figure folds --folds 3", 3),
    ],
)
def test_animations_have_a_different_frame_for_each_sample_or_fold(knn_gui, options, frames):
    assert knn_gui(f"render sample:mixture --size 500x400 -o a.gif {options}").code == 0
    with Image.open("a.gif") as gif:
        seen = {(gif.seek(i), gif.convert("RGB").tobytes()) for i in range(gif.n_frames)}
    assert len(seen) == frames


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("evaluate sample:iris --truth", "distribution of these points is not known"),
        ("evaluate sample:moons --truth --folds 3", "different tests: --truth, --folds"),
        ("evaluate sample:moons --truth -k 201", "only 200"),
        ("evaluate sample:moons --generate size", "does not say how"),
        ("evaluate sample:moons --generate size=1,size=2", "at most once"),
        ("evaluate sample:moons --generate noise=2", "noise=2"),
        ("evaluate sample:iris --generate size=9", "not known"),
        ("render sample:iris -o a.png --draw-again 2", "not known"),
        ("render sample:iris -o a.png --show truth", "needs generated data"),
        ("render sample:moons -o a.png --draw-again 0", "from 1 to 499"),
        ("render sample:moons -o a.png --fold 6", "no fold 6"),
        ("render sample:moons -o a.png --fold 1 --holdout 0.2", "has no folds"),
        ("render sample:moons -o a.png --figure folds", "a frame or a page each"),
        ("render sample:moons -o a.png --figure distances", "no vote to show"),
        ("render sample:moons -o a.png --inverse-k", "no error curve"),
        ("render sample:moons -o a.png --figure curve --curve-k 7", "from k = 7 to 7"),
        ("sample:moons --compare k=1,2,3,4,5", "from 2 to 4 values"),
    ],
)
def test_refusals_name_the_cause(knn_gui, line, cause):
    code, _out, err = knn_gui(line)
    assert code and cause in err
