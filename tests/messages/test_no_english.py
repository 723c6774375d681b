"""Used in Chinese, the commands, figures, worksheets and window leave no English sentence."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QLabel,
    QMenu,
    QTabBar,
    QTableView,
    QWidget,
)

from knn_gui import generate, load
from knn_gui.cli.command import COMMANDS
from knn_gui.figures.export.options.request import Format
from knn_gui.teaching.worksheet.questions import make_questions
from tests.figures.export.support import check_tidy, figures, shown_texts
from tests.images import as_folder, flat
from tests.messages.support import HAN, english_in, needs_chinese_font

pytestmark = pytest.mark.usefixtures("chinese")

UNTIDY = "id,x,y,note,label\n1,1,2,p,a\n2,3,4,q,A\n3,,1,r,b\n4,2,2,s,\n5,0,1,t,b\n6,5,1,u,b\n"


def test_english_is_noticed():
    assert (
        english_in(["k = 3 · 欧氏距离", "order = distances.argsort()", "选项 --no-header"]) == set()
    )
    assert english_in(["错误：No such file."]) and english_in(["k = 3: no points yet"])


@pytest.mark.parametrize(
    "line",
    [
        "--help",
        *(f"{command} --help" for command in COMMANDS),
        "lessons",
        "samples",
        "classify untidy.csv --query 1,1 -k 2",
        "classify sample:four-points --explain -k 2 --query 0.2,0.8",
        "classify sample:iris --explain --query 6,3,5,2 --metric minkowski --scaling zscore",
        "classify sample:three-classes --explain --weights distance -k 30 --metric chebyshev",
        "classify sample:iris --explain --query 6,3,5,2 --metric cosine",
        "classify sample:iris --explain --query 6,3,5,2 --metric mahalanobis",
        "render sample:iris -o figure.png --plane close-up",
        "evaluate sample:wine --folds 3",
        "evaluate sample:digits --image 5x5",
        "evaluate pets",
        "classify pets --queries pets/3.png -k 1",
        "evaluate sample:iris -k 1..3 --holdout 0.2 --no-shuffle",
        "clasify",
        "classify",
        "classify missing.csv",
        "classify sample:iris --qery 1",
        "classify sample:iris -k",
        "classify sample:iris -k many",
        "classify sample:iris --metric near",
        "classify sample:iris --query 1,2",
        "classify sample:iris extra",
        "render sample:iris",
        "render sample:iris -o figure.bmp",
    ],
)
def test_commands(knn_gui, line):
    Path("untidy.csv").write_text(UNTIDY)
    as_folder("pets", {"猫/1.png": flat(9), "狗/2.png": flat(99, (5, 5)), "3.png": flat(5)})
    _code, *printed = knn_gui(line)
    assert re.search(HAN, "".join(printed))
    assert not english_in(printed)


@needs_chinese_font
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"preset": "slide"},
        {"figure": "curve"},
        {"figure": "confusion"},
        {"compare": "scaling=none,minmax"},
        {"format": Format.PDF, "figure": "steps"},
    ],
    ids=str,
)
def test_figures(options):
    for figure in figures(load("sample:four-points"), **options):
        texts = [text.get_text() for text in shown_texts(figure)]
        assert re.search(HAN, "".join(texts)) and not english_in(texts)
        check_tidy(figure)


def test_worksheet_questions():
    for question in make_questions(7, seed=0):
        texts = [question.title, question.task, *question.answer]
        assert all(re.search(HAN, text) for text in texts) and not english_in(texts)


def texts_in(top):
    for widget in [top, *top.findChildren(QWidget)]:
        yield from (widget.windowTitle(), widget.toolTip(), widget.statusTip())
        yield from (widget.accessibleName(), widget.accessibleDescription())
        if isinstance(widget, QLabel | QAbstractButton):
            yield widget.text()
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QTabBar):
            yield from map(widget.tabText, range(widget.count()))
        elif isinstance(widget, QTableView) and (model := widget.model()):
            for column in range(model.columnCount()):
                yield model.headerData(column, Qt.Horizontal) or ""
                yield from (
                    model.index(row, column).data() or "" for row in range(model.rowCount())
                )
    for action in top.findChildren(QAction):
        yield from (action.text(), action.statusTip(), action.toolTip())


def test_the_window(start):
    user = start("sample:three-classes")
    texts = set()

    def look():
        user.settle()
        for menu in user.window.menuBar().findChildren(QMenu):
            menu.aboutToShow.emit()
        texts.update(texts_in(user.window))

    for tab in ("测试", "数据", "特征", "近邻"):
        user.tab(tab)
        look()
    user.click(3, 3)
    for command in (
        *("larger_k", "show_grid", "add_class", "wilson", "hart", "clear_queries", "undo"),
        *("add_scene", "explain", "forward", "leave", "ask_first", "present", "leave"),
    ):
        user.menu(command)
        look()
    assert "重做(&R)：清除查询点" in texts
    assert not english_in(texts)


@needs_chinese_font
def test_the_digits(start):
    user, texts = start("lesson:digits"), set()
    for index, scene in enumerate(user.state.document.lesson.scenes):
        user.state.document.go_to(index)
        user.settle()
        texts.update(texts_in(user.window))
        texts.update(text.get_text() for text in shown_texts(*figures(scene)))
    assert not english_in(texts)


@needs_chinese_font
def test_generated_data(start):
    user, texts = start(generate("mixture", 60, k=1, queries=[(5, 4)])), set()
    for command in ("draw_again", "show_distances", "show_curve", "next_fold", "add_pane"):
        user.menu(command)
        user.settle()
        texts.update(texts_in(user.window))
        texts.update(text.get_text() for text in shown_texts(*figures(user.scene)))
    assert not english_in(texts)


def test_the_planes(start):
    user, texts = start(load("sample:iris", queries=[(5, 1.7)])), set()
    for command in ("plane_pair", "plane_components", "plane_close_up"):
        user.menu(command)
        user.settle()
        texts |= {*texts_in(user.window), *user.state.analysis.plane.names}
    names = {*user.scene.data.names, *user.scene.data.features, "sepal", "petal", "length", "width"}
    assert not english_in(re.sub("|".join(sorted(names, reverse=True)), "", text) for text in texts)


@pytest.mark.parametrize(
    "command",
    [
        *("export_figure", "columns", "add_query", "rename_class"),
        *("edit_caption", "worksheet", "shortcuts"),
    ],
)
def test_dialogs(start, command):
    Path("untidy.csv").write_text(UNTIDY)
    user, texts = start("untidy.csv"), set()

    def read(dialog):
        texts.update(texts_in(dialog))
        dialog.reject()

    with user.answering(read):
        user.menu(command)
    assert re.search(HAN, "".join(texts)) and not english_in(texts)
