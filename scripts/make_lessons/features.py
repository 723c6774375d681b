"""Lessons on features: their units, useless ones, and real ones from start to finish."""

from dataclasses import replace

import numpy as np

from knn_gui.core.scaling import Scaler, Scaling
from knn_gui.core.splits import Method
from knn_gui.files.samples import SAMPLES
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.edits import set_axes, set_plan, set_voting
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
    told,
    votes_won,
    winner,
)

_BILL, _DEPTH, _FLIPPER, _MASS = range(4)
_CHINESE = {"Adelie": "阿德利企鹅", "Chinstrap": "帽带企鹅", "Gentoo": "巴布亚企鹅"}


def units() -> Lesson:
    penguins = SAMPLES["penguins"].data().subset(np.arange(0, 342, 3))

    def weighed_in(unit: str, grams: int) -> Scene:
        points = penguins.points[:, [_BILL, _MASS]] / (1, grams)
        data = replace(penguins, points=points, features=("bill_length_mm", f"body_mass_{unit}"))
        scene = Scene.of(data).overridden(k=5, queries=[(49.0, 3850 / grams)])
        return replace(scene, view=View((31.0, 60.0), (2600 / grams, 6450 / grams), None))

    grams, kilograms = weighed_in("g", 1), weighed_in("kg", 1000)
    scaled = framed(grams.overridden(scaling="minmax"))
    return lesson(
        "Units matter",
        "单位很重要",
        asked(
            grams,
            "Real penguins: bill length in millimetres, body mass in grams. "
            "Which five are nearest to the star, and which species wins?",
            "真实的企鹅数据：横轴是喙长（毫米），纵轴是体重（克）。"
            "离星号最近的是哪五只？哪个物种获胜？",
        ),
        told(
            grams,
            f"{winner(grams)}! Masses differ by hundreds and bills by a few, so mass all but "
            "decides the distance. The neighbours lie in a flat band, and so do the regions.",
            f"竟然是{_species(grams)}！体重动辄相差几百，喙长只差几个单位，距离几乎全由体重决定。"
            "近邻排成扁扁的一条，决策区域也成了横条。",
        ),
        told(
            kilograms,
            "The same penguins, weighed in kilograms. Now the bill decides, and the answer is "
            f"{winner(kilograms)}. A change of unit should not change a species.",
            f"还是这些企鹅，只把体重换成千克。现在喙长说了算，答案变成了{_species(kilograms)}。"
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
    some, many = (set_voting(clean, range(2 + count)) for count in (8, 40))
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
            "Back to x and y, but 8 noise features now count in the distance. The “nearest” "
            f"points are no longer close by, and the error (ringed) is {error_rate(some)}.",
            "回到 x 和 y，但距离里多算了 8 个噪声特征。“最近”的点不再在身边，"
            f"错误率升到 {error_rate(some)}（圈出的点）。",
        ),
        told(
            many,
            f"With all 40 the error is {error_rate(many)}, though x and y are as good as ever. "
            "Every feature adds to the distance, useful or not. So choose them with care.",
            f"40 个全算上，错误率达到 {error_rate(many)}，尽管 x 和 y 一点没变。"
            "不管有没有用，每个特征都会计入距离，所以要精心挑选特征。",
        ),
    )


def whole_course() -> Lesson:
    raw = set_axes(SAMPLES["penguins"].scene(), (_FLIPPER, _MASS))
    held = set_plan(raw, method=Method.HOLDOUT)
    # Until the test, the scenes do not even hold the penguins that were put aside.
    known = held.training_data
    measured = known.points[:, raw.axes]
    in_unit_square = Scaler.fit(measured, Scaling.MINMAX).transform(measured).round(3)
    names = ("flipper_length_scaled", "body_mass_scaled")
    prepared = Scene.of(replace(known, points=in_unit_square, features=names))
    millimetres, grams = np.ptp(measured, axis=0)
    bills = framed(set_voting(Scene.of(known), (_BILL, _DEPTH)).overridden(scaling="minmax"))
    four = set_voting(bills, range(4))
    curve = Analysis(four).result(Analysis(four).curve_job())
    k = int(curve.ks[curve.errors == curve.errors.min()].max())
    chosen = changed(four, k=k)
    test = framed(replace(chosen, data=held.data, plan=held.plan))
    new = changed(replace(test, plan=raw.plan), queries=[(46.0, 19.3, 195, 3650)])
    count = len(held.data) - len(known)
    return lesson(
        "The whole course on real data",
        "用真实数据走完全流程",
        told(
            raw,
            f"Collect. {len(raw.data)} penguins of three species were measured near Palmer "
            "Station, Antarctica: bill length, bill depth, flipper length and body mass.",
            f"收集数据。研究者在南极帕默站附近测量了三个物种的 {len(raw.data)} 只企鹅："
            "喙长、喙厚、鳍长和体重。",
        ),
        told(
            held,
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
            hiding(bills, Layer.REGIONS),
            "Look. Flipper and mass left Adelie and Chinstrap mixed up, but the length and depth "
            "of the bill set the three species nearly apart.",
            "分析数据。鳍长和体重分不开阿德利企鹅（Adelie）和帽带企鹅（Chinstrap），"
            "而喙长和喙厚能把三个物种大致分开。",
        ),
        told(
            bills,
            "“Train”. There is nothing to fit: kNN only stores the points. On the bill alone, "
            f"k = 5 gives these regions, and leave-one-out gets {errors(bills)} wrong.",
            "“训练”。其实没有什么要拟合的：k 近邻只是把点存起来。"
            f"只用喙的两个特征时，k = 5 给出这些决策区域，留一法错 {errors(bills)} 只。",
        ),
        told(
            showing(chosen, Layer.CURVE),
            f"Choose. All four features do better, with only {errors(chosen)} wrong at the bottom "
            f"of the curve. Of the k that tie there we take the largest and steadiest, k = {k}.",
            f"选择特征和 k。四个特征全用效果更好，曲线最低处只错 {errors(chosen)} 只。"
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
