"""Lessons on features: their units, useless ones, and real ones from start to finish."""

from dataclasses import replace

import numpy as np

from knn_gui.core.splits import Method
from knn_gui.files.samples import SAMPLES
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.edits import set_axes, set_plan, set_voting
from knn_gui.scene.planes import PlaneKind
from knn_gui.scene.scene import Layer, Lesson, Scene
from knn_gui.scene.view import View
from scripts.make_lessons.parts import (
    asked,
    changed,
    error_rate,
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

_BILL, _DEPTH, _FLIPPER, _MASS = range(4)
_CHINESE = {"Adelie": "阿德利企鹅", "Chinstrap": "帽带企鹅", "Gentoo": "巴布亚企鹅"}


def units() -> Lesson:
    penguins = SAMPLES["penguins"].data().subset(np.arange(0, 342, 3))

    def weighed_in(unit: str, grams: int) -> Scene:
        features = (*penguins.features[:_MASS], f"body_mass_{unit}")
        data = replace(penguins, points=penguins.points / (1, 1, 1, grams), features=features)
        scene = set_axes(Scene.of(data), (_BILL, _MASS))
        scene = scene.overridden(k=5, queries=[(49.0, 18.5, 197, 3850 / grams)])
        return replace(scene, view=View((31.0, 60.0), (2600 / grams, 6450 / grams), None))

    grams, kilograms = weighed_in("g", 1), weighed_in("kg", 1000)
    scaled = framed(grams.overridden(scaling="minmax"))
    wine = SAMPLES["wine"].scene().overridden(plane="components")
    wine_scaled = wine.overridden(scaling="zscore")
    raw, even = (Analysis(each).plane.basis.shares[0] for each in (wine, wine_scaled))
    return lesson(
        "Units matter",
        "单位很重要",
        asked(
            grams,
            "Real penguins: three lengths in millimetres, and body mass in grams. All four vote. "
            "Which five are nearest to the star, and which species wins?",
            "真实的企鹅数据：三个长度（毫米）和体重（克），四个特征都参与计算。"
            "离星号最近的是哪五只？哪个物种获胜？",
        ),
        told(
            grams,
            f"{winner(grams)}! Masses differ by hundreds and lengths by a few, so mass all but "
            "decides the distance. The neighbours lie in a flat band, and so do the regions.",
            f"竟然是{_species(grams)}！体重动辄相差几百，长度只差几个单位，距离几乎全由体重决定。"
            "近邻排成扁扁的一条，决策区域也成了横条。",
        ),
        told(
            kilograms,
            "The same penguins, weighed in kilograms. Now the lengths decide, and the answer is "
            f"{winner(kilograms)}. A change of unit should not change a species.",
            f"还是这些企鹅，只把体重换成千克。现在长度说了算，答案变成了{_species(kilograms)}。"
            "换个单位，不该连物种都变了。",
        ),
        told(
            scaled,
            "Min–max scaling makes each feature run from 0 to 1, whatever its unit. The answer is "
            f"{winner(scaled)}, and the leave-one-out error falls from {error_rate(grams)} in "
            f"grams to {error_rate(scaled)}.",
            f"归一化把每个特征都缩放到 0 到 1，与单位无关。答案是{_species(scaled)}，"
            f"留一法错误率从以克为单位时的 {error_rate(grams)} 降到 {error_rate(scaled)}。",
        ),
        told(
            wine,
            f"Wines with 13 features, cut along their widest spread. One direction has {raw:.1%} "
            "of it: proline, whose numbers are largest. The regions are stripes, and "
            f"{error_rate(wine)} are wrong.",
            f"有 13 个特征的葡萄酒，沿最分散的方向切开。一个方向就占了方差的 {raw:.1%}："
            f"那是数值最大的脯氨酸（proline）。决策区域成了竖条，错误率为 {error_rate(wine)}。",
        ),
        told(
            wine_scaled,
            f"With z-scores every feature has its say, and the widest direction has {even:.0%}. "
            f"Three cultivars get three regions, and {error_rate(wine_scaled)} are wrong.",
            f"标准化之后每个特征都起作用，最分散的方向只占 {even:.0%}。"
            f"三个品种各得一片区域，错误率为 {error_rate(wine_scaled)}。",
        ),
    )


def noise() -> Lesson:
    random = np.random.default_rng(1)
    codes = np.arange(100) % 2
    useful = np.array([(3.0, 4.0), (7.0, 6.0)])[codes] + random.normal(0, 1.1, (100, 2))
    useless = random.uniform(0, 10, (101, 40))
    features = ["x", "y", *(f"noise_{number + 1}" for number in range(40))]
    points = np.hstack([useful, useless[1:]]).round(1)
    data = Dataset.from_codes(points, codes, ["A", "B"], features)
    query = np.append((1.4, 2.8), useless[0]).round(1)
    clean = Scene(data, (0, 1), (0, 1), query[None], active=0)
    clean = showing(framed(clean), Layer.ERRORS)
    some, many = (
        replace(set_voting(clean, range(2 + count)), plane=PlaneKind.PAIR, view=clean.view)
        for count in (8, 40)
    )
    close = hiding(many, Layer.ERRORS).overridden(plane="close-up")
    distances = vote_of(close).distances
    ratio = f"{distances[-1] / distances[0]:.1f}"
    blind = hiding(set_axes(clean, (2, 3)).overridden(queries=[]), Layer.ERRORS)
    return lesson(
        "Noise features",
        "噪声特征",
        told(
            clean,
            "Two useful features keep these classes apart. The neighbours are close by, and the "
            f"leave-one-out error is {error_rate(clean)}.",
            f"两个有用的特征把两类分得很开。近邻就在身边，留一法错误率为 {error_rate(clean)}。",
        ),
        told(
            blind,
            "The same points also have 40 features of pure noise. On these two the error is "
            f"{error_rate(blind)}, about that of tossing a coin. Can it hurt to let them vote too?",
            "这些点还有 40 个纯噪声特征。"
            f"只用图中这两个，错误率为 {error_rate(blind)}，和抛硬币差不多。"
            "让它们也参与计算距离，会有害吗？",
        ),
        told(
            some,
            "Back to x and y, on a cut through the star, as 8 noise features now count too. The "
            "“nearest” points are no longer close by, and the error (ringed) is "
            f"{error_rate(some)}.",
            "回到 x 和 y，但距离里多算了 8 个噪声特征，图上是过星号的截面。“最近”的点不再在身边，"
            f"错误率升到 {error_rate(some)}（圈出的点）。",
        ),
        told(
            many,
            f"With all 40 the error is {error_rate(many)}, though x and y are as good as ever. "
            "Every feature adds to the distance, useful or not. So choose them with care.",
            f"40 个全算上，错误率达到 {error_rate(many)}，尽管 x 和 y 一点没变。"
            "不管有没有用，每个特征都会计入距离，所以要精心挑选特征。",
        ),
        told(
            close,
            "A close-up shows why. The circle is the true distance to the last neighbour, and the "
            f"farthest of all points is only {ratio} times as far as the nearest. Nothing is near.",
            "特写说明了原因。圆的半径是到最后一个近邻的真实距离，"
            f"而最远的点也只有最近的点的 {ratio} 倍远。没有哪个点真的“近”。",
        ),
    )


def whole_course() -> Lesson:
    raw = set_axes(SAMPLES["penguins"].scene(), (_FLIPPER, _MASS))
    held = set_plan(raw, method=Method.HOLDOUT)
    # Until the test, the scenes do not even hold the penguins that were put aside.
    known = held.training_data
    millimetres, grams = np.ptp(known.points[:, raw.axes], axis=0)
    prepared = set_axes(Scene.of(known), raw.axes).overridden(scaling="minmax")
    spread = prepared.overridden(plane="components")
    seen = sum(Analysis(spread).plane.basis.shares)
    trained = framed(set_axes(prepared, (_BILL, _DEPTH)))
    curve = Analysis(trained).result(Analysis(trained).curve_job())
    k = int(curve.ks[curve.errors == curve.errors.min()].max())
    chosen = changed(trained, k=k)
    test = framed(replace(chosen, data=held.data, plan=held.plan))
    mistake = replace(test, examined=int(tested(test).mistakes[0])).overridden(plane="close-up")
    truth = held.data.names[vote_of(mistake).truth]
    new = changed(replace(test, plan=raw.plan), queries=[(46.0, 19.3, 195, 3650)])
    count = len(held.data) - len(known)
    return lesson(
        "The whole course on real data",
        "用真实数据走完全流程",
        told(
            hiding(raw, Layer.REGIONS),
            f"Collect. {len(raw.data)} penguins of three species were measured near Palmer "
            "Station, Antarctica: bill length, bill depth, flipper length and body mass.",
            f"收集数据。研究者在南极帕默站附近测量了三个物种的 {len(raw.data)} 只企鹅："
            "喙长、喙厚、鳍长和体重。",
        ),
        told(
            hiding(held, Layer.REGIONS),
            f"Hold out. Before anything else we put {count} penguins aside (hollow). Every choice "
            f"is made on the other {len(known)}, so that the test at the end is fair.",
            f"留出测试集。先把 {count} 只企鹅放到一边（空心点）。"
            f"之后的每个选择都只看其余 {len(known)} 只，最后的测试才公平。",
        ),
        told(
            hiding(prepared, Layer.REGIONS),
            f"Prepare. Body mass spans {grams:.0f} g, but flipper "
            f"length only {millimetres:.0f} mm. We scale every feature "
            "to run from 0 to 1, so that each has its say.",
            f"准备数据。体重的跨度有 {grams:.0f} 克，鳍长却只有 "
            f"{millimetres:.0f} 毫米。把每个特征归一化到 0 到 1，让它们都起作用。",
        ),
        told(
            hiding(spread, Layer.REGIONS),
            f"Look. No picture holds four features, but two directions hold {seen:.0%} of their "
            "spread. Gentoo stands apart, while Adelie and Chinstrap overlap.",
            f"分析数据。一张图画不下四个特征，但两个方向就占了方差的 {seen:.0%}。"
            "巴布亚企鹅（Gentoo）自成一群，另外两种有重叠。",
        ),
        told(
            trained,
            "“Train”. kNN only stores the points. This cut along the bill shows the regions of all "
            f"four features at k = 5, and leave-one-out gets {errors(trained)} wrong.",
            "“训练”。k 近邻只是把点存起来。这是沿喙长和喙厚的截面，"
            f"显示 k = 5 时四个特征共同给出的决策区域，留一法错 {errors(trained)} 只。",
        ),
        told(
            showing(chosen, Layer.CURVE),
            f"Choose k. At the bottom of the curve only {errors(chosen)} are wrong. Of the k that "
            f"tie there we take the largest and steadiest, k = {k}.",
            f"选择 k。曲线最低处只错 {errors(chosen)} 只。"
            f"在并列最低的几个 k 中，取最大、最稳的 k = {k}。",
        ),
        told(
            showing(test, Layer.ERRORS),
            f"Test. Only now, and only once, do we classify the {count} that were held out: "
            f"{errors(test)} wrong (ringed), or {error_rate(test)}. That is the error to report.",
            f"测试。直到现在才给留出的 {count} 只企鹅分类，而且只测一次："
            f"错 {errors(test)} 只（圈出的点），即 {error_rate(test)}。这才是该报告的错误率。",
        ),
        told(
            mistake,
            f"Look at a mistake, close up. This {truth} lies between two species, and "
            f"{votes_won(mistake)} of its {k} neighbours say {winner(mistake)}.",
            f"用特写看一个错误。这只{_CHINESE[truth]}（{truth}）处在两个物种之间，"
            f"{k} 个近邻中有 {votes_won(mistake)} 个是{_species(mistake)}。",
        ),
        told(
            new,
            "Use. Now every penguin may vote. A new one has a bill of 46 by 19.3 mm and a flipper "
            f"of 195 mm, and weighs 3650 g: {votes_won(new)} of its {k} neighbours say "
            f"{winner(new)}.",
            "使用。现在每只企鹅都可以投票。新来一只：喙长 46 毫米，喙厚 19.3 毫米，鳍长 195 毫米，"
            f"体重 3650 克。{k} 个近邻中有 {votes_won(new)} 个是{_species(new)}。",
        ),
    )


def _species(scene: Scene) -> str:
    """The winner in Chinese, with the name that the legend gives it."""
    return f"{_CHINESE[winner(scene)]}（{winner(scene)}）"
