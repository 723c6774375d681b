"""`knn-gui render`."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import knn_gui as library
from knn_gui.files.sources import open_source

FOUR = "render sample:four-points"


def description(name):
    with Image.open(name) as image:
        return image.info["Description"]


def test_a_picture_at_the_usual_size(knn_gui):
    assert knn_gui(f"{FOUR} -o f.png") == (0, "", "")
    with Image.open("f.png") as image:
        assert image.size == (1600, 1200)
    assert description("f.png").startswith("A wins, 2 of 3. k = 3")


def test_it_writes_what_python_does(knn_gui):
    options = "--size 500x400 --preset dark --show voronoi,grid --hide legend --caption Hello"
    assert knn_gui(f"{FOUR} -o f.svg -k 1 --query 2,3.2 --query -1,2 {options}").code == 0
    scene = library.load("sample:four-points", k=1, queries=[(2, 3.2), (-1, 2)])
    keywords = {"size": (500, 400), "preset": "dark", "hide": "legend", "caption": "Hello"}
    library.render(scene, "g.svg", show=["voronoi", "grid"], **keywords)
    assert Path("f.svg").read_bytes() == Path("g.svg").read_bytes()


def test_a_comparison_of_metrics(knn_gui):
    knn_gui(
        f"{FOUR} -o f.png --size 700x400 -k 1 --query 2,3.2 --compare metric=euclidean,manhattan"
    )
    assert re.search("Euclidean distance, A wins.*Manhattan distance, B wins", description("f.png"))


def test_charts_use_the_test_that_is_asked_for(knn_gui):
    test = "sample:iris -k 3 --folds 4 --seed 2"
    errors = knn_gui(f"evaluate {test} --json").json["results"][0]["errors"]
    for figure in ("curve", "confusion"):
        assert knn_gui(f"render {test} --figure {figure} -o f.png --size 500x400").code == 0
        assert re.search(rf"4 folds: \S+ wrong, {errors} of 150", description("f.png"))


def test_a_lesson_has_a_page_a_scene(knn_gui):
    assert knn_gui("render lesson:ties --all-scenes -o f.pdf --size 600x400").code == 0
    pages = re.findall(rb"/Type /Page\b", Path("f.pdf").read_bytes())
    assert len(pages) == len(open_source("lesson:ties").lesson.scenes) > 1


def test_it_never_overwrites_its_input(knn_gui):
    Path("table.svg").write_text(table := "x,y,label\n0,0,A\n1,1,B\n")
    assert "overwrite the input" in knn_gui("render table.svg -o ./table.svg").err
    assert Path("table.svg").read_text() == table


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-o f.png --size big", "1600x1200"),
        ("-o f.png --size 20000x20000", "100 megapixels"),
        ("-o missing/f.png", "does not exist"),
        ("-o f.png --sweep 1..3", ".gif"),
        ("-o f.gif --sweep 1..501", "500 frames"),
        ("-o f.gif --sweep 1..5", "k is 5"),
        ("-o f.gif --sweep 1..3 -k 2", "-k cannot be used with --sweep"),
        ("-o f.gif --sweep 1..3 --compare k=1,2", "both compare and sweep"),
        ("-o f.gif --sweep 1..3 --transparent", "transparent"),
        ("-o f.gif --sweep 1..3 --step 1", "One step"),
        ("-o f.png --pace 1", "Only an animation"),
        ("-o f.png --compare k=1,3 -k 2", "-k cannot"),
        ("-o f.png --compare scaling=none,minmax --scaling zscore", "--scaling cannot"),
        ("-o f.png --compare metric=euclidean,manhattan --p 3", "--p cannot"),
        ("-o f.png --compare k=1,3 --figure curve", "Only the picture"),
        ("-o f.png --compare k=1,3 --show curve", "no room"),
        ("-o f.png --compare k", "list of k"),
        ("-o f.png --figure steps", ".gif or .pdf"),
        ("-o f.png --figure curve --hide legend", "belong to the picture"),
        ("-o f.png --figure confusion --query 1,1", "--query cannot"),
        ("-o f.png --show voronoi --metric manhattan", "Euclidean"),
        ("-o f.png --show regions --ask-first", "answer away"),
        ("-o f.png --show shading --hide regions", "needs the layer regions"),
        ("-o f.png --show grid --hide grid", "both shown and hidden"),
        ("-o f.png --show glitter", "regions, shading"),
        ("-o f.png --step 0", "from 1 to 10"),
        ("-o f.png --folds 2", "shows nothing of the test"),
        ("-o f.png --all-scenes", ".pdf"),
        ("-o f.pdf --all-scenes --scene 1", "--scene cannot"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(knn_gui, options, cause):
    outcome = knn_gui(f"{FOUR} {options}")
    assert outcome.code == 2
    assert cause in outcome.err
    assert not list(Path().iterdir())


def test_it_says_when_only_some_features_vote(knn_gui):
    said = knn_gui("render sample:iris --features 3,4 -o f.svg").err
    assert "2 of 4 features vote: petal_" in said


@pytest.mark.parametrize("test", ["", "--holdout 0.3", "--folds 4"])
def test_a_figure_gives_the_error_that_evaluate_does(knn_gui, test):
    random = np.random.default_rng(0)
    table = np.column_stack([random.normal(size=(60, 200)), np.arange(60) % 2])
    np.savetxt("noise.csv", table, delimiter=",", fmt="%g")
    [result] = knn_gui(f"evaluate noise.csv {test} --json").json["results"]
    knn_gui(f"render noise.csv {test} --show errors -o f.png")
    assert f"{result['error_rate']:.1%} wrong" in description("f.png")
    assert "200 of 200 features vote" in description("f.png")


def test_a_query_of_two_values_is_said_to_be_estimated(knn_gui):
    said = knn_gui("render sample:iris --query 4.9,1.6 -o f.png").err
    estimate = "other values are estimated from petal_length, petal_width"
    assert estimate in said and estimate in description("f.png")
    said = knn_gui("render sample:iris --query 6,3,4.9,1.6 -o f.png").err
    assert "estimated" not in said + description("f.png")


def test_k_is_limited_by_the_points_that_are_not_held_out(knn_gui):
    line = "render sample:iris --holdout 0.5 -o f.png"
    assert knn_gui(f"{line} -k 75").code == 0
    assert knn_gui(f"{line} -k 76").code == knn_gui(f"{line} --compare k=1,76").code == 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--plane components", "component 1 (92% of the spread)"),
        ("--plane close-up --query 6,3,4.9,1.7", "more like"),
        ("--plane pair --query 4.9,1.7", "estimated from petal_length, petal_width"),
    ],
)
def test_each_plane(knn_gui, options, words):
    outcome = knn_gui(f"render sample:iris -o plane.svg {options}")
    assert outcome.code == 0 and words in Path("plane.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sample:iris --plane close-up", "It needs a query."),
        ("sample:moons --plane components", "more than two features"),
        ("sample:iris --plane sphere", "pair, components, close-up"),
        ("sample:iris --plane pair --figure curve", "--plane cannot be used"),
        ("sample:iris --query 5,2 --show neighbourhood", "It needs the close-up"),
    ],
)
def test_a_plane_that_cannot_be_shown_is_refused(knn_gui, line, cause):
    outcome = knn_gui(f"render {line} -o plane.png")
    assert outcome.code == 2 and cause in outcome.err


def test_estimated_values_are_said_on_any_plane(knn_gui):
    outcome = knn_gui("render sample:iris -o plane.png --plane components --query 4.9,1.7")
    assert "estimated from petal_length, petal_width" in outcome.err
