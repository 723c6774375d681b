"""Lessons on k, on weights, and on which points to keep."""

from dataclasses import replace
from typing import Any

import numpy as np

from knn_gui.core.prototypes import hart_condense, wilson_edit
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.edits import keep_points
from knn_gui.scene.generated.recipe import Recipe, Shape
from knn_gui.scene.generated.sampling import generate
from knn_gui.scene.scene import Layer, Lesson, Scene
from scripts.make_lessons.parts import (
    asked,
    changed,
    error_rate,
    errors,
    framed,
    hiding,
    lesson,
    showing,
    told,
    vote_of,
    votes_won,
    winner,
)


def _moons(**choices: Any) -> Dataset:
    """These lessons pick among the points, so they are no sample of the distribution."""
    return replace(generate(Recipe(Shape.MOONS, **choices)), recipe=None)


def choosing_k() -> Lesson:
    moons = _moons(size=110, noise=0.5, seed=7)
    # Ten fewer of one class, so that there is a majority.
    data = moons.subset(np.delete(np.arange(110), np.flatnonzero(moons.codes == 1)[:10]))
    one = framed(Scene.of(data).overridden(k=1))
    smooth, everyone = changed(one, k=7), changed(one, k=len(data), queries=[(9.0, 1.5)])
    strays = [replace(smooth, examined=row) for row in range(len(data))]
    outvoted = [scene for scene in strays if vote_of(scene).counts[vote_of(scene).truth] <= 1]
    stray = changed(max(outvoted, key=lambda scene: vote_of(scene).distances[0]), k=1)
    own = data.names[data.codes[stray.examined]]
    most, majority = data.counts.max(), data.names[data.counts.argmax()]
    return lesson(
        "Choosing k",
        "怎样选择 k",
        told(
            one,
            "At k = 1 every point rules the land around it, and stray points make islands. "
            "All 100 points lie in their own colour: a training error of 0%. Is this perfect?",
            "k = 1 时每个点各占一块地盘，离群的点形成一个个孤岛。"
            "100 个点都落在自己的颜色里，训练错误率为 0%。这就完美了吗？",
        ),
        told(
            showing(stray, Layer.ERRORS),
            f"No: each point was its own nearest neighbour. Leave this {own} out, and it is taken "
            f"for {winner(stray)}. Tested so, the {errors(one)} ringed points are wrong.",
            "并不完美：每个点的最近邻就是它自己。"
            f"把这个 {own} 留出来再分类，它就被判成 {winner(stray)}。"
            f"用这种留一法测试，圈出的 {errors(one)} 个点都分错了。",
        ),
        told(
            showing(smooth, Layer.ERRORS),
            "At k = 7 the strays are outvoted and the boundary is smoother. The leave-one-out "
            f"error falls from {error_rate(one)} to {error_rate(smooth)}. Is more always better?",
            f"k = 7 时离群点寡不敌众，边界更平滑，留一法错误率从 {error_rate(one)} 降到 "
            f"{error_rate(smooth)}。k 是不是越大越好？",
        ),
        told(
            hiding(everyone, Layer.NEIGHBOURS, Layer.NEIGHBOURHOOD),
            f"At k = 100 every point votes, wherever the query is. {majority} has {most} of them, "
            "so the majority class wins everywhere.",
            "k = 100 时，无论查询点在哪里，所有点都参加投票。"
            f"{majority} 有 {most} 个点，于是多数类处处获胜。",
        ),
        told(
            showing(smooth, Layer.CURVE),
            "Too small a k follows the noise, and too large a k blurs the shape. Choose from the "
            "valley of the leave-one-out curve, never by training error. Step k and watch.",
            "k 太小会跟着噪声走，k 太大会抹掉形状。"
            "应在留一法曲线的谷底附近选 k，而不要看训练错误率。"
            "改变 k 试试。",
        ),
    )


def outliers() -> Lesson:
    random = np.random.default_rng(3)
    # A jittered grid has no chance clumps to distract from the two that matter.
    grid = np.mgrid[0.5:11, 0.5:7].reshape(2, -1).T
    grid = grid + random.uniform(-0.3, 0.3, grid.shape)
    outlier, rare = np.array([2.6, 5.0]), np.array([(2.0, 1.7), (2.8, 1.3), (2.8, 2.2)])
    clear = (np.hypot(*(grid - outlier).T) > 0.7) & (np.hypot(*(grid - rare.mean(axis=0)).T) > 1.25)
    grid = grid[clear].round(1)
    labels = [*np.where(grid[:, 0] + 0.3 * grid[:, 1] < 7.8, "A", "B"), "B", "C", "C", "C"]
    one = Scene.from_arrays(np.vstack([grid, outlier, rare]), labels, k=1, queries=[(2.9, 4.9)])
    one = framed(one)
    nine = changed(one, k=9)
    among_rare = changed(nine, queries=[(2.5, 1.8)])
    weighted = changed(among_rare, weights="distance")
    share = vote_of(weighted).shares.max()
    again = changed(weighted, queries=[])
    return lesson(
        "Outliers, rare classes and weights",
        "离群点、稀有类别与距离加权",
        told(
            one,
            "One B lies deep among the A points, perhaps a wrong label. At k = 1 that outlier "
            f"decides alone, and the query becomes {winner(one)}.",
            "有一个 B 深陷在 A 中间，也许是标错了。"
            f"k = 1 时这个离群点一票定胜负，查询点被判为 {winner(one)}。",
        ),
        told(
            nine,
            f"At k = 9 the outlier is outvoted, {votes_won(nine)} to {9 - votes_won(nine)}, and "
            "its island is gone. But what has become of the region of C?",
            f"k = 9 时离群点以 {9 - votes_won(nine)} : {votes_won(nine)} 落败，孤岛消失了。"
            "可是 C 的决策区域到哪里去了？",
        ),
        asked(
            among_rare,
            "C is rare: it has only 3 points. This query sits right among them. Who wins at k = 9?",
            "C 是稀有类别，只有 3 个点。查询点就在它们正中间。k = 9 时哪一类获胜？",
        ),
        told(
            weighted,
            f"With equal votes C lost, {9 - votes_won(among_rare)} to {votes_won(among_rare)}. "
            f"Weigh each vote by 1 / distance, and its near points win, with {share:.0%} of the "
            "weight.",
            f"等权投票时 C 以 {9 - votes_won(among_rare)} : {votes_won(among_rare)} 落败。"
            f"若以“1 / 距离”加权，近处的 C 就以 {share:.0%} 的权重获胜。",
        ),
        told(
            again,
            "The price: very near the outlier, its weight beats all the rest, so a small island "
            "is back. Click in and around it to see.",
            "代价是：紧挨着离群点时，它的权重压过其余所有点，小孤岛又回来了。在它附近点几下试试。",
        ),
    )


def which_points() -> Lesson:
    noisy = framed(Scene.of(_moons(noise=0.45, seed=1)).overridden(k=1))
    judged = changed(noisy, k=3)
    edited = keep_points(noisy, wilson_edit(Analysis(judged).model))
    condensed = keep_points(edited, hart_condense(Analysis(edited).model))
    total, kept, few = (len(scene.data) for scene in (noisy, edited, condensed))
    return lesson(
        "Which points matter",
        "哪些点真正重要",
        told(
            noisy,
            f"kNN keeps all {total} points, and at k = 1 each stray one makes the boundary "
            "ragged. Which points do harm, and which do nothing at all?",
            f"k 近邻要保存全部 {total} 个点，而 k = 1 时每个离群点都让边界更破碎。"
            "哪些点有害？哪些点毫无作用？",
        ),
        told(
            showing(judged, Layer.ERRORS),
            "Wilson’s editing finds those that do harm: each point that its 3 nearest neighbours "
            f"outvote. Here it rings {errors(judged)}.",
            "Wilson 剪辑法找出有害的点：被自己的 3 个近邻投票否决的点。"
            f"这里圈出了 {errors(judged)} 个。",
        ),
        told(
            edited,
            f"Without them, {kept} points remain, and even k = 1 draws a clean boundary. "
            "How many of these does the boundary need?",
            f"去掉它们后还剩 {kept} 个点，即使 k = 1，边界也很干净。"
            "要画出这条边界，真正需要多少个点？",
        ),
        told(
            condensed,
            f"Hart’s condensing keeps just {few}, and at k = 1 they still classify all {kept} "
            "rightly. Try both on your own data, from the Data menu.",
            f"Hart 压缩法只留下 {few} 个点，k = 1 时仍能把那 {kept} 个点全部分对。"
            "可以在“数据”菜单里对自己的数据试试这两种方法。",
        ),
    )
