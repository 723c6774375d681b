"""Lessons on why kNN works and when it fails, on data whose distribution is known."""

from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

import knn_gui
from knn_gui.core.splits import Method
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.distances import distances_job
from knn_gui.scene.edits import set_plan, show_fold
from knn_gui.scene.generated.recipe import MAX_GHOSTS
from knn_gui.scene.generated.scenes import known_recipe, resampled
from knn_gui.scene.k_scale import KAxis
from knn_gui.scene.scene import Layer, Lesson, Scene
from scripts.make_lessons.parts import changed, errors, framed, hiding, lesson, showing, told


def _mixture(seed: int, **settings: Any) -> Scene:
    return framed(knn_gui.generate("mixture", seed=seed, **settings))


def _anew(scene: Scene, **choices: Any) -> Scene:
    return resampled(scene, known_recipe(scene).changed(**choices))


def _true(scene: Scene, decimals: int = 1) -> str:
    return f"{knn_gui.true_error(scene, [scene.settings.k]).error_rates[0]:.{decimals}%}"


def _floor(scene: Scene) -> float:
    return knn_gui.true_error(scene, [1]).bayes_error


def _disagreement(scene: Scene) -> str:
    """How often two of the ghosts give a new point different classes."""
    recipe, new = known_recipe(scene), _anew(scene, size=20_000, seed=1000).data.points
    ghosts = (resampled(scene, recipe.later(-draws - 1)) for draws in range(scene.ghosts))
    answers = [Analysis(ghost).model.predict(new) for ghost in ghosts]
    return f"{np.mean([(one != other).mean() for one, other in combinations(answers, 2)]):.0%}"


def _ratio(scene: Scene) -> str:
    analysis = Analysis(scene)
    found = analysis.result(distances_job(analysis))
    return f"{found.nearest / found.farthest:.2f}"


def bias_and_variance() -> Lesson:
    one = _mixture(24, k=1)
    scattered = replace(one, ghosts=MAX_GHOSTS)
    stiff, between = changed(scattered, k=75), changed(scattered, k=9)
    curve = replace(showing(changed(one, k=9), Layer.CURVE), k_axis=KAxis((1, 100), inverse=True))
    return lesson(
        "Overfitting: bias against variance",
        "过拟合：偏差与方差",
        told(
            one,
            f"At k = 1 all 200 training points are right, yet {_true(one)} of new points are "
            "wrong. The islands have learnt the noise: this is overfitting. The dashed line is "
            "the best boundary.",
            f"k = 1 时 200 个训练点全部分对，新的点却有 {_true(one)} 分错。"
            "孤岛学到的是噪声，这就是过拟合。虚线是最优边界。",
        ),
        told(
            scattered,
            "Here are the boundaries of 20 other samples. They scatter: two of them disagree on "
            f"{_disagreement(scattered)} of new points. That is variance. Press O to draw again.",
            "这是另外 20 个样本的边界。它们四处散开："
            f"任取两条，对 {_disagreement(scattered)} 的新点判断不一致。"
            "这就是方差。按 O 重新抽样。",
        ),
        told(
            stiff,
            f"At k = 75 they disagree on only {_disagreement(stiff)}. But they all miss the same "
            f"bends of the dashed line, and {_true(stiff)} of new points are wrong. That is bias.",
            f"k = 75 时，判断不一致的只剩 {_disagreement(stiff)}。"
            f"但它们都错过了虚线上同样的弯，新的点有 {_true(stiff)} 分错。这就是偏差。",
        ),
        told(
            scattered.with_panes([one.settings, between.settings, stiff.settings], 1),
            "A small k has much variance, and a large k much bias. Between them, k = 9 gets only "
            f"{_true(between)} wrong. Step k in the middle pane, and watch its ghosts.",
            f"k 小则方差大，k 大则偏差大。介于其间的 k = 9 只错 {_true(between)}。"
            "改变中间窗格的 k，看看残影怎样变化。",
        ),
        told(
            curve,
            "To the right the model gets more flexible, and the training error falls to 0%. The "
            "true error falls and then rises again: on the left it underfits, on the right it "
            "overfits.",
            "越往右模型越灵活，训练错误率一直降到 0%。"
            "真实错误率却先降后升：左边欠拟合，右边过拟合。",
        ),
    )


def bayes_limit() -> Lesson:
    few = _mixture(0, k=1)
    many = _anew(few, size=5000)
    wide, floor = changed(many, k=71), _floor(few)
    noisy = _anew(changed(few, k=15), noise=0.6)
    return lesson(
        "The Bayes limit",
        "贝叶斯极限",
        told(
            hiding(few, Layer.REGIONS),
            "We made these points, so we know which class is likelier at each place. That gives "
            f"the dashed Bayes boundary. The classes overlap, so even it gets {floor:.1%} wrong.",
            "这些点是我们生成的，所以知道每个位置上哪一类更可能，由此得到虚线所示的贝叶斯边界。"
            f"两类互有重叠，连它也会分错 {floor:.1%}。",
        ),
        told(
            few,
            f"No classifier can beat {floor:.1%}. The nearest neighbour knows only these 200 "
            f"points, and gets {_true(few)} wrong. Would more points close the gap?",
            f"任何分类器都不可能低于 {floor:.1%}。最近邻只知道这 200 个点，分错 {_true(few)}。"
            "点再多一些，差距会消失吗？",
        ),
        told(
            showing(many, Layer.CURVE),
            f"No: with 5000 points it is still {_true(many)}, for the nearest point may be a "
            "stray. But it settles under twice the Bayes error, as Cover and Hart proved.",
            f"不会：有 5000 个点时仍是 {_true(many)}，因为最近的点可能恰好是离群点。"
            "但它会稳定在贝叶斯错误率的两倍以下，这是 Cover 和 Hart 证明的。",
        ),
        told(
            hiding(wide, Layer.POINTS),
            "Let k grow too, but more slowly, and the strays are outvoted. With 71 of 5000 points "
            f"voting, the boundary hugs Bayes’s, and the error is {_true(wide)}.",
            "让 k 也增大，但增得慢一些，离群点就寡不敌众。"
            f"5000 个点中取 71 个投票，边界紧贴贝叶斯边界，错误率为 {_true(wide)}。",
        ),
        told(
            showing(noisy, Layer.CURVE),
            f"More noise raises the floor itself, here to {_floor(noisy):.1%}, and no true error "
            "gets under it. Try the sliders for points and noise, under Data > Generate.",
            f"噪声更大，下限本身也会升高，这里是 {_floor(noisy):.1%}，真实错误率不可能低于它。"
            "试试“数据 > 生成”中点数和噪声的滑块。",
        ),
    )


def curse() -> Lesson:
    plain = showing(_mixture(0, k=7, queries=[(6.6, 2.4)]), Layer.DISTANCES)
    some, many = _anew(plain, extra=10), _anew(plain, extra=100)
    turned = _anew(plain, extra=100, extra_as="turned")
    rates = [_true(scene, 0) for scene in (plain, some, many, turned)]
    return lesson(
        "The curse of dimensionality",
        "维数灾难",
        told(
            plain,
            "With two features, near means something. The nearest point is "
            f"{_ratio(plain)} times as far as the farthest, and the true error is {rates[0]}.",
            f"只有两个特征时，“近”是有意义的：最近点的距离是最远点的 {_ratio(plain)} 倍，"
            f"真实错误率为 {rates[0]}。",
        ),
        told(
            some,
            f"Add 10 features of pure noise. Now no point is near: the ratio is {_ratio(some)}. "
            f"The Bayes error has not changed, but ours is {rates[1]}.",
            f"加入 10 个纯噪声特征，就没有哪个点算得上近了：比值为 {_ratio(some)}。"
            f"贝叶斯错误率没有变，我们的却成了 {rates[1]}。",
        ),
        told(
            many,
            f"With 100, all points are about equally far: the ratio is {_ratio(many)}. Chance "
            f"picks the neighbours, and {rates[2]} are wrong. This is the curse of "
            "dimensionality.",
            f"加到 100 个，所有点都差不多一样远：比值为 {_ratio(many)}。"
            f"近邻全凭运气，错误率达到 {rates[2]}。这就是维数灾难。",
        ),
        told(
            turned,
            "Now 100 extra features again, but made by turning the same plane. The ratio is back "
            f"at {_ratio(turned)}, and the error at {rates[3]}. What counts is the "
            "data’s own dimension.",
            "同样多出 100 个特征，但这次是把同一个平面旋转得到的。"
            f"比值回到 {_ratio(turned)}，错误率回到 {rates[3]}。要紧的是数据的内在维数。",
        ),
        told(
            many,
            "Slide the extra features up to 1000, under Data > Generate. As noise, they leave kNN "
            "little better than a coin. Turned, they do no harm at all.",
            "在“数据 > 生成”中把额外特征拉到 1000 个。"
            "若是噪声，k 近邻比掷硬币好不了多少；若是旋转平面，则毫无损害。",
        ),
    )


def cross_validation() -> Lesson:
    one = set_plan(hiding(_mixture(1, k=1), Layer.TRUTH), method=Method.FOLDS)
    analysis = Analysis(one)
    curve = analysis.result(analysis.curve_job())
    chosen = showing(changed(one, k=int(curve.ks[curve.errors.argmin()])), Layer.CURVE)
    k, best = chosen.settings.k, knn_gui.true_error(one).error_rates.min()
    return lesson(
        "Choosing k by cross-validation",
        "用交叉验证选择 k",
        told(
            one,
            "Real data comes without the truth, and its training error always favours k = 1, with "
            "0%. To judge a k, we need points that it has not seen. Where from?",
            "真实数据不附带真相，而训练错误率总是偏爱 k = 1，因为它是 0%。"
            "要评判一个 k，需要它没见过的点。从哪里来呢？",
        ),
        told(
            show_fold(showing(one, Layer.ERRORS), 0),
            "Deal the 200 points into 5 folds. Each in turn is held out, hollow, and the other 160 "
            f"points classify it. Step through them: in all, {errors(one)} are wrong at k = 1.",
            "把 200 个点分成 5 折，轮流留出一折（空心点），由其余 160 个点来分类。"
            f"逐折看一看：k = 1 时一共分错 {errors(one)} 个。",
        ),
        told(
            chosen,
            f"Do that for every k, and take the lowest: k = {k}, with {errors(chosen)} wrong. The "
            "band shows how rough that is. Any k in the valley is about as good.",
            f"对每个 k 都这样做，取最低的：k = {k}，分错 {errors(chosen)} 个。"
            "灰带表示这个估计有多粗略，谷底附近的 k 都差不多。",
        ),
        told(
            showing(chosen, Layer.TRUTH),
            f"These points were made up, so we can check. The true error at k = {k} is "
            f"{_true(chosen)}, against {_true(one)} at k = 1. The best k would give {best:.1%}.",
            f"这些点是生成的，所以可以核对：k = {k} 的真实错误率为 {_true(chosen)}，"
            f"而 k = 1 为 {_true(one)}。最好的 k 也不过是 {best:.1%}。",
        ),
    )
