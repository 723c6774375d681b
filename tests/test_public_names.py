import inspect
import re
from operator import attrgetter

import pytest

import knn_gui


@pytest.mark.parametrize("name", knn_gui.__all__)
def test_each_name_is_handed_on(name):
    assert getattr(knn_gui, name).__name__ == name
    assert name in dir(knn_gui)


def test_other_names_are_not():
    with pytest.raises(AttributeError, match="no attribute 'predict'"):
        _ = knn_gui.predict


DOCUMENTED_METHODS = {
    "KNNClassifier": ["fit", "predict", "predict_proba", "kneighbors", "regions"],
    "Scene": ["from_arrays", "overridden"],
}


@pytest.mark.parametrize(
    "path",
    [*knn_gui.__all__, *(f"{c}.{m}" for c, methods in DOCUMENTED_METHODS.items() for m in methods)],
)
def test_each_documents_its_parameters_and_has_an_example(path):
    """The examples themselves run as doctests."""
    public = attrgetter(path)(knn_gui)
    text = inspect.getdoc(public)
    assert ">>> " in text
    # A Scene is made by its class methods, and each field is described where it stands.
    parameters = set() if path == "Scene" else set(inspect.signature(public).parameters) - {"self"}
    entries = re.findall(r"^    \**(\w+(?:, \w+)*): \S", text, re.MULTILINE)
    assert parameters <= {name for entry in entries for name in entry.split(", ")}
