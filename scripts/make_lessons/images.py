"""The lesson on handwritten digits."""

from dataclasses import replace

import numpy as np

from knn_gui.files.samples import SAMPLES
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.edits import examining
from knn_gui.scene.images.drawing import Handwriting, shifted, traced
from knn_gui.scene.scene import Layer, Lesson, Scene
from scripts.make_lessons.parts import (
    asked,
    at_step,
    changed,
    errors,
    framed,
    hiding,
    lesson,
    showing,
    tested,
    told,
    vote_of,
    votes_won,
    winner,
)

_A_THREE = [(2, 1), (5, 0), (7, 1), (7, 3), (4, 5), (7, 6), (8, 8), (6, 10), (2, 9)]


def digits() -> Lesson:
    every = SAMPLES["digits"].scene().overridden(plane="components")
    data, image = every.data, every.data.image
    every = framed(every)
    hand = Handwriting.of(data.points, image)
    row = hand.row(traced([np.array(_A_THREE, float)]))
    drawn = changed(every, queries=[row])
    moved = changed(every, queries=[shifted(row, image, -1, 0, hand)])
    one, six = _either_side(every, "1", "6")
    marked = showing(every, Layer.ERRORS)
    result = tested(marked)
    matrix = result.confusion(5)
    np.fill_diagonal(matrix, 0)
    true, taken = np.unravel_index(matrix.argmax(), matrix.shape)
    mistake = examining(marked, int(result.taken_for(true, taken)[0]))
    mistake = hiding(mistake, Layer.ERRORS).overridden(plane="close-up")
    return lesson(
        "Handwritten digits",
        "手写数字",
        told(
            hiding(every, Layer.REGIONS),
            f"{len(data):,} handwritten digits. Each has 8×8 pixels, so it is one point with 64 "
            "features. Point at a dot to see its image: like digits lie together.",
            f"{len(data):,} 个手写数字。每个有 8×8 个像素，也就是一个有 64 个特征的点。"
            "把指针移到点上就能看到图像：相像的数字聚在一起。",
        ),
        asked(
            drawn,
            "Here is a new digit. kNN knows nothing of loops or strokes, only distances. "
            "Which five images are nearest, and what do they say?",
            "这是一个新写的数字。k 近邻不懂圈和笔画，只懂距离。最近的是哪五张图？它们怎么说？",
        ),
        told(
            at_step(drawn, "subtract"),
            "The distance is the same as ever. Subtract pixel by pixel, square, add up and take "
            "the root. The paler the difference, the nearer the image.",
            "距离的算法和以前一样：逐个像素相减，平方，求和，再开方。差值图越淡，两张图就越近。",
        ),
        told(
            moved,
            f"Shift it one pixel to the left. To us it is the same digit, but the nearest image "
            f"goes from {vote_of(drawn).distances[0]:.0f} to {vote_of(moved).distances[0]:.0f} "
            f"away, and kNN says “{winner(moved)}”. So digits are centred first.",
            f"把它向左挪一个像素。在我们看来还是同一个数字，可最近距离从 "
            f"{vote_of(drawn).distances[0]:.0f} 变成了 {vote_of(moved).distances[0]:.0f}，"
            f"答案成了“{winner(moved)}”。所以要先把数字居中。",
        ),
        told(
            one,
            "Every place in this close-up is an image. Here the star is a “1”. Drag it across "
            "the boundary, and watch the query change.",
            "这张特写里的每个位置都是一张图。星号现在是一个“1”。把它拖过边界，看查询图像怎样变化。",
        ),
        told(
            six,
            f"On the other side it has become a “6”, and {votes_won(six)} of its 5 neighbours "
            "agree. The boundary runs where the image is as much like one as the other.",
            f"到了另一边，它变成了“6”，5 个近邻中有 {votes_won(six)} 个也这么说。"
            "边界所在之处，图像既像这个又像那个。",
        ),
        told(
            marked,
            f"Leave-one-out gets {errors(marked)} of the {len(data):,} wrong. The commonest "
            f"mistake takes “{true}” for “{taken}”, {matrix.max()} times. Click a cell of the "
            "confusion matrix (in Present, or the Test tab) to see its images.",
            f"留一法在 {len(data):,} 个数字中错了 {errors(marked)} 个。最常见的是把“{true}”认成"
            f"“{taken}”，共 {matrix.max()} 次。"
            "点击混淆矩阵（演示模式或“测试”选项卡）的一格，就能看到其中的图像。",
        ),
        told(
            mistake,
            f"One of those. It was written as “{true}”, but {votes_won(mistake)} of its 5 "
            f"neighbours are “{taken}”. Would you have done better?",
            f"其中的一个。写的是“{true}”，可 5 个近邻中有 {votes_won(mistake)} 个是“{taken}”。"
            "换了你，能认对吗？",
        ),
        told(
            every,
            "Your turn: draw on the pad. If kNN gets your hand wrong, add the drawing to its "
            "class. That is all the training there is.",
            "轮到你了：在手写板上写一个。如果认错了，就把它加入正确的类别。所谓训练，不过如此。",
        ),
    )


def _either_side(scene: Scene, first: str, second: str) -> tuple[Scene, ...]:
    """One close-up between two classes, with the query among the first and then the second."""
    data = scene.data
    means = [data.points[data.codes == data.names.index(name)].mean(0) for name in (first, second)]
    between = scene.overridden(queries=[np.average(means, 0, (0.45, 0.55)).round()])
    between = between.overridden(plane="close-up")
    basis = Analysis(between).basis
    assert basis.classes == (first, second)
    # Rounded, so that every machine writes the same file.
    between = framed(replace(between, basis=replace(basis, directions=basis.directions.round(8))))
    plane, (left, right) = Analysis(between).plane, between.view.x
    sides = [
        plane.from_plane(np.array([[share * end, 0.0]]), between.subject)
        for share, end in ((0.8, left), (0.8, right))
    ]
    return tuple(replace(between, queries=side.round(3)) for side in sides)
