"""Lessons on so few points that a class can check them by hand."""

from dataclasses import replace

import numpy as np

from knn_gui.files.samples import SAMPLES
from knn_gui.scene.scene import Layer, Lesson, Scene
from knn_gui.scene.view import View
from scripts.make_lessons.parts import (
    asked,
    at_step,
    changed,
    framed,
    hiding,
    lesson,
    showing,
    told,
    vote_of,
    votes_won,
    winner,
)


def four_points() -> Lesson:
    whole = replace(SAMPLES["four-points"].scene(), view=View((-1.0, 3.0), (-1.5, 4.0)))
    plain = hiding(whole, Layer.REGIONS)
    moved = changed(plain, queries=[(0.4, 2.6)])
    return lesson(
        "Four points and one query",
        "四个点和一个查询点",
        asked(
            plain,
            "Four points have a known class, A or B. The star is a new point, the query. "
            "Which class would you give it, and why?",
            "四个点的类别已知，是 A 或 B。"
            "星号是一个新的点，叫作查询点。你会把它分到哪一类？为什么？",
        ),
        told(
            at_step(plain, "subtract"),
            "kNN measures the distance to every point, keeps the k nearest and lets them vote. "
            "Follow it step by step, with k = 3.",
            "k 近邻算法先算出到每个点的距离，再取最近的 k 个点投票。取 k = 3，一步一步来看。",
        ),
        asked(
            moved,
            "Your turn: the query is now at (0.4, 2.6). Which three points are nearest, "
            "and who wins?",
            "轮到你了：查询点移到了 (0.4, 2.6)。最近的是哪三个点？哪一类获胜？",
        ),
        told(
            showing(moved, Layer.REGIONS),
            f"{winner(moved)} wins, {votes_won(moved)} of 3. Asking at every place colours the "
            "plane into decision regions. Drag the star across the boundary and watch the vote.",
            f"{winner(moved)} 以 3 票中的 {votes_won(moved)} 票获胜。"
            "对每个位置都这样投票，就得到决策区域。"
            "把星号拖过边界，看看投票怎样变化。",
        ),
    )


def ties() -> Lesson:
    even = replace(
        SAMPLES["four-points"].scene().overridden(k=2, queries=[(0.2, 0.8)]),
        view=View((-1.4, 2.4), (-0.7, 3.9)),
    )
    odd, lowest = changed(even, k=3), changed(even, ties="lowest")
    three = framed(
        Scene.from_arrays(
            [(1, 1), (2, 5), (3, 2), (9, 1), (9, 4), (7, 2.5), (4, 7), (6, 7), (5, 5)],
            list("AAABBBCCC"),
            k=3,
            queries=[(5, 3.5)],
        )
    )
    level = Scene.from_arrays([(6, 5), (2, 3), (1, 6), (7, 1)], list("ABAB"), k=1, queries=[(4, 4)])
    level = replace(hiding(showing(level, Layer.GRID), Layer.REGIONS), view=View((0, 8), (0, 8)))
    return lesson(
        "Ties",
        "平票与距离相等",
        told(
            even,
            "With an even k the vote can tie: here 1 : 1, as in all the hatched area. "
            f"We give it to {winner(even)}, which has the nearest point.",
            "k 为偶数时可能平票：这里是 1 : 1，整个斜线区域都是如此。"
            f"我们判给 {winner(even)}，因为最近的点属于它。",
        ),
        told(
            lowest,
            "scikit-learn settles a tie differently: the first class in sorted order wins. "
            f"The same vote now goes to {winner(lowest)}, and so does all the hatched area.",
            "scikit-learn 处理平票的规则不同：排序靠前的类别获胜。"
            f"同样的票数现在判给 {winner(lowest)}，整个斜线区域也都归它。",
        ),
        told(
            odd,
            "With two classes an odd k cannot tie: at k = 3 the hatching is gone. "
            "Is an odd k always enough?",
            "只有两类时，k 取奇数就不会平票：k = 3 时斜线区域消失了。那么 k 取奇数就一定够了吗？",
        ),
        told(
            three,
            "No. With three classes, k = 3 can split 1 : 1 : 1. "
            f"{winner(three)} has the nearest point, so it wins. Try other values of k.",
            "不够。有三类时，k = 3 也可能投成 1 : 1 : 1。"
            f"最近的点属于 {winner(three)}，所以它获胜。"
            "试试别的 k 值。",
        ),
        told(
            level,
            "Distances can tie too. An A and a B are both √5 away, but k = 1 has room for one. "
            f"The earlier row, {winner(level)}, gets the vote. Nudge the star and see.",
            f"距离也可能相等。一个 A 和一个 B 到查询点都是 √5，而 k = 1 只能取一个，"
            f"于是取数据中靠前的 {winner(level)}。稍微挪动星号试试。",
        ),
    )


def distance() -> Lesson:
    points = Scene.from_arrays([(-6, 0), (5, 2), (4, -4)], list("ABC"), k=1, queries=[(0, 0)])
    straight = replace(showing(points, Layer.GRID), view=View((-7.5, 7.5), (-6.8, 6.8)))
    blocks, king = (changed(straight, metric=name) for name in ("manhattan", "chebyshev"))
    line, walk, moves = (vote_of(scene).radius for scene in (straight, blocks, king))
    angle, spread = _texts(), _two_clouds()
    by_line = changed(angle, metric="euclidean"), changed(spread, metric="euclidean")
    return lesson(
        "What “near” means",
        "什么叫“近”",
        asked(
            straight,
            "The query is at (0, 0). A is at (−6, 0), B at (5, 2) and C at (4, −4). "
            "Which is nearest?",
            "查询点在 (0, 0)。A 在 (−6, 0)，B 在 (5, 2)，C 在 (4, −4)。哪个点最近？",
        ),
        told(
            straight,
            f"Euclidean distance is the straight line. {winner(straight)} is nearest, at "
            f"√(5² + 2²) ≈ {line:.2f}. The places that are equally far form a circle.",
            f"欧氏距离就是直线距离。{winner(straight)} 最近，距离为 √(5² + 2²) ≈ {line:.2f}。"
            "距离相等的位置构成一个圆。",
        ),
        told(
            blocks,
            "Manhattan distance adds the two differences, like a walk along city blocks. "
            f"Now {winner(blocks)} is nearest, at 6 + 0 = {walk:g}, and the circle is a diamond.",
            "曼哈顿距离把两个方向的差相加，就像沿着街道走。"
            f"现在 {winner(blocks)} 最近，距离为 6 + 0 = {walk:g}，圆变成了菱形。",
        ),
        told(
            king,
            "Chebyshev distance takes the larger difference, like a king’s moves in chess. "
            f"Now {winner(king)} is nearest, at {moves:g}. Three metrics, three answers: "
            "“near” is your choice.",
            "切比雪夫距离只取较大的差，就像国际象棋中王走的步数。"
            f"现在 {winner(king)} 最近，距离为 {moves:g}。三种距离，三个答案：“近”由你来定义。",
        ),
        told(
            angle,
            "Cosine distance sees only the angle at the origin, so its circle is a wedge. The star "
            f"is a short text: by its mix of words it is {winner(angle)}, though the texts nearest "
            f"in a straight line are {winner(by_line[0])}.",
            "余弦距离只看在原点处的夹角，所以圆变成了楔形。星号是一篇短文："
            f"按用词的比例它属于 {winner(angle)}，尽管直线距离最近的是 {winner(by_line[0])}。",
        ),
        told(
            spread,
            "Mahalanobis distance counts a step for less along the way that the points spread, so "
            f"its circle is an ellipse. It says {winner(spread)}, whose line the star continues. "
            f"Euclidean distance says {winner(by_line[1])}.",
            "马氏距离让数据分散方向上的差距显得更小，所以圆变成了椭圆。"
            f"星号在 {winner(spread)} 的延长线上，它就判为 {winner(spread)}；"
            f"欧氏距离却判为 {winner(by_line[1])}。",
        ),
    )


def _texts() -> Scene:
    """How often each of two words occurs in some texts."""
    sport = [(9, 2), (12, 4), (14, 3), (16, 6), (11, 1), (18, 3)]
    politics = [(2, 3), (3, 4), (1, 4), (4, 5), (3, 8), (5, 10)]
    scene = Scene.from_arrays(
        sport + politics,
        ["sport"] * 6 + ["politics"] * 6,
        features=["goal", "vote"],
        queries=[(4, 1.4)],
        k=3,
        metric="cosine",
    )
    return replace(showing(scene, Layer.GRID), view=View((-0.5, 19.0), (-0.5, 11.0)))


def _two_clouds() -> Scene:
    random, codes = np.random.default_rng(0), np.arange(60) % 2
    along = random.uniform(0, 6, 60) + 3.5 * codes
    aside = random.normal(0, 0.2, 60) + np.where(codes, -0.7, 0.7)
    points = np.column_stack([along, 1 + 0.7 * along + aside]).round(2)
    labels = np.array(["A", "B"])[codes]
    scene = Scene.from_arrays(points, labels, queries=[(7.6, 7.0)], metric="mahalanobis")
    return replace(scene, view=View((-0.5, 11.0), (0.5, 9.0)))
