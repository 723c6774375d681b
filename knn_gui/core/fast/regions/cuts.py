"""The geometry of the region kernel on a plane through any number of features.

Over a box, a point's total lies between two parallel planes: it is convex, so its tangent is below
it, and its corners show how far above that it rises. Where all totals curve alike, as Euclidean and
cosine ones do, that curve cancels between points, and the two planes are one.
"""

import math
from typing import NamedTuple

from knn_gui.core.arrays import Floats
from knn_gui.core.fast.regions import candidates, geometry, near_ties, pixels
from knn_gui.core.fast.regions.boxes import (
    LEVEL,
    NO_ANCHOR,
    Args,
    Members,
    PixelBox,
    Scratch,
    degree,
    margin,
)
from knn_gui.core.fast.regions.pixels import DOUBTS, FIRST_SITE, LAST_SITE, TOP, TOTALS, X, Y, fill
from knn_gui.core.fast.regions.sections import (
    ACROSS,
    ANGLES,
    HEIGHTS,
    ORIGIN,
    SCALE,
    UP,
    WHOLE,
    CutArgs,
)
from knn_gui.core.spaces.minkowski import joined, root, term

_ROUGHEST_WEIGHT = 1e-3
"""A weight that may be out by more than this fraction is left to the model."""

Triple = tuple[float, float, float]


class Patch(NamedTuple):
    """A box on the plane. Its width and height are in scaled units."""

    x: float
    y: float
    half_x: float
    half_y: float
    width: float
    height: float
    power: float
    centre: Triple
    """With the rest, only for a form of three numbers."""
    across: Triple
    """From the centre to the middle of an edge."""
    up: Triple
    length: float
    """Of the centre, and how that changes along `across` and `up`."""
    length_across: float
    length_up: float
    bend: float
    """The most that the curve which all totals share adds to them."""


class Slope(NamedTuple):
    """A total is from `low` to `high` at the centre, and changes by the next two to the edges."""

    low: float
    high: float
    across: float
    up: float
    size: float
    """More than it ever is."""


# Boxes


@geometry.rect_of.register(CutArgs)
def _patch_of(cut: CutArgs, args: Args, box: PixelBox) -> Patch:
    left, right = args.xs[box.left], args.xs[box.right - 1]
    bottom, top = args.ys[box.bottom], args.ys[box.top - 1]
    x, y = (left + right) / 2, (bottom + top) / 2
    half_x, half_y = abs(right - left) / 2, abs(top - bottom) / 2
    width, height = 2 * half_x * args.x_scale, 2 * half_y * args.y_scale
    centre = across = up = (0.0, 0.0, 0.0)
    length = length_across = length_up = bend = 0.0
    if cut.form != WHOLE:
        frame = cut.frame
        centre = _value(frame, 0, x, y), _value(frame, 1, x, y), _value(frame, 2, x, y)
        across = frame[ACROSS, 0] * half_x, frame[ACROSS, 1] * half_x, frame[ACROSS, 2] * half_x
        up = frame[UP, 0] * half_y, frame[UP, 1] * half_y, frame[UP, 2] * half_y
        bend = _dot(across, across) + _dot(up, up) + 2 * abs(_dot(across, up))
    if cut.form == ANGLES:
        length, radius = math.sqrt(_dot(centre, centre)), math.sqrt(bend)
        bend = 2 * radius
        if length > cut.blur:
            length_across, length_up = _dot(centre, across) / length, _dot(centre, up) / length
            bend = min(bend, radius * radius / (2 * length))
    return Patch(
        *(x, y, half_x, half_y, width, height, args.power),
        *(centre, across, up, length, length_across, length_up, bend),
    )


def _value(frame: Floats, feature: int, x: float, y: float) -> float:
    """In the very order of `Cut.rows`, so that it rounds alike."""
    return float(frame[ORIGIN, feature] + x * frame[ACROSS, feature] + y * frame[UP, feature])


def _dot(one: Triple, other: Triple) -> float:
    return one[0] * other[0] + one[1] * other[1] + one[2] * other[2]


@geometry.same_place.register(CutArgs)
def _same_site(cut: CutArgs, args: Args, row: int, other: int) -> bool:
    return bool(cut.sites[row] == cut.sites[other])


@geometry.profile.register(Patch)
def _slope_of(rect: Patch, args: Args, row: int) -> Slope:
    if args.cut.form == HEIGHTS:
        return _slope_by_height(rect, args, row)
    if args.cut.form == ANGLES:
        return _slope_by_angle(rect, args, row)
    return _slope_by_feature(rect, args, row)


def _slope_by_height(rect: Patch, args: Args, row: int) -> Slope:
    x, y = rect.centre[0] - args.points[row, 0], rect.centre[1] - args.points[row, 1]
    total = x * x + y * y + args.points[row, 2]
    across, up = 2 * x * rect.across[0], 2 * (x * rect.up[0] + y * rect.up[1])
    return _blurred(total, total, across, up, rect.bend, args.cut.blur, 2.0)


def _slope_by_angle(rect: Patch, args: Args, row: int) -> Slope:
    """The total is the distance times the pixel's length, which all points share."""
    point = args.points[row, 0], args.points[row, 1], args.points[row, 2]
    total = rect.length - _dot(point, rect.centre)
    across = rect.length_across - _dot(point, rect.across)
    up = rect.length_up - _dot(point, rect.up)
    return _blurred(total, total, across, up, rect.bend, args.cut.blur, 1.0)


def _slope_by_feature(rect: Patch, args: Args, row: int) -> Slope:
    power, features = rect.power, args.points.shape[1]
    low = high = across = up = 0.0
    if power == math.inf:  # The tangent is that of the largest difference.
        for feature in range(features):
            gap, gap_across, gap_up = _gap(rect, args, row, feature)
            if gap >= low:
                low, across, up = gap, gap_across, gap_up
        for feature in range(features):
            gap, gap_across, gap_up = _gap(rect, args, row, feature)
            same_side = gap + abs(gap_across - across) + abs(gap_up - up)
            high = max(high, same_side, abs(gap_across + across) + abs(gap_up + up) - gap)
    else:
        for feature in range(features):
            gap, gap_across, gap_up = _gap(rect, args, row, feature)
            reach, steepness = abs(gap_across) + abs(gap_up), power * _less_one(gap, power)
            low += term(gap, power)
            rise = steepness * reach
            high += max(term(gap + reach, power) - rise, term(gap - reach, power) + rise)
            across, up = across + steepness * gap_across, up + steepness * gap_up
    return _blurred(low, high, across, up, 0.0, args.cut.blur, power)


def _gap(rect: Patch, args: Args, row: int, feature: int) -> Triple:
    """The size of one feature's difference at the centre, and how it changes to the edges."""
    frame = args.cut.frame
    gap = _value(frame, feature, rect.x, rect.y) - args.points[row, feature]
    scale = math.copysign(frame[SCALE, feature], gap)
    across, up = frame[ACROSS, feature] * rect.half_x, frame[UP, feature] * rect.half_y
    return gap * scale, across * scale, up * scale


def _less_one(gap: float, power: float) -> float:
    """The gap to the power less 1."""
    return 1.0 if power == 1 else gap * gap if power == 3 else float(gap ** (power - 1))


def _blurred(
    low: float, high: float, across: float, up: float, bend: float, blur: float, power: float
) -> Slope:
    size = abs(high) + abs(across) + abs(up) + bend
    error = _error(size, blur, power)
    return Slope(low - error, high + error, across, up, size + error)


def _error(total: float, blur: float, power: float) -> float:
    """The most that rounding can do to a total."""
    if power == 1 or power == math.inf:
        return blur
    farthest = root(total, power) + blur
    return float(power * blur * (farthest if power == 2 else _less_one(farthest, power)))


@geometry.total_at_centre.register(Patch)
def _total_at_centre(rect: Patch, args: Args, row: int) -> float:
    return _slope_of(rect, args, row).low


@geometry.total_range.register(Patch)
def _total_range(rect: Patch, args: Args, row: int) -> tuple[float, float]:
    slope = _slope_of(rect, args, row)
    return max(slope.low - abs(slope.across) - abs(slope.up), 0.0), slope.size


@geometry.blur_of.register(Patch)
def _blur_of(rect: Patch, args: Args, total: float) -> float:
    return _error(total, args.cut.blur, rect.power)


@geometry.lag.register(Slope)
def _lag(one: Slope, other: Slope, rect: Patch) -> float:
    return one.high - other.low + abs(one.across - other.across) + abs(one.up - other.up)


@geometry.size_of.register(Slope)
def _size_of(one: Slope, other: Slope) -> float:
    return one.size + other.size


@geometry.bound.register(Patch)
def _bound(rect: Patch, args: Args, scratch: Scratch, rows: Members, anchor: int) -> None:
    """The pivot is a plane that slopes as the candidates do on the whole."""
    lines = scratch.by_candidate
    lows, highs, acrosses, ups = lines[0], lines[1], lines[2], lines[3]
    across = up = 0.0
    for i in range(len(rows)):
        slope = _slope_of(rect, args, rows[i])
        slack = margin(slope.size, rect.power)
        lows[i], highs[i] = slope.low - slack, slope.high + slack
        acrosses[i], ups[i] = slope.across, slope.up
        across, up = across + slope.across, up + slope.up
    across, up = across / len(rows), up / len(rows)
    for i in range(len(rows) if anchor != NO_ANCHOR else 0):
        if rows[i] == anchor:
            across, up = acrosses[i], ups[i]
    for i in range(len(rows)):
        swing = abs(acrosses[i] - across) + abs(ups[i] - up)
        lows[i] -= swing
        highs[i] += swing


@candidates.narrow_bundles.register(Patch)
def _no_bundles(rect: Patch, args: Args, scratch: Scratch, count: int) -> tuple[int, bool]:
    """Points that lie together in the plane may be at any height, so they are never bundled."""
    return count, False


# Pixels


@pixels.locate.register(CutArgs)
def _locate(cut: CutArgs, scratch: Scratch, size: int) -> None:
    """Work out each pixel's coordinates, and for angles its length as a fourth."""
    xs, ys, lines = scratch.by_pixel[X], scratch.by_pixel[Y], scratch.by_feature
    for feature in range(2 if cut.form == HEIGHTS else cut.frame.shape[1]):
        values = lines[feature]
        origin, across, up = cut.frame[ORIGIN], cut.frame[ACROSS], cut.frame[UP]
        start, step_x, step_y = origin[feature], across[feature], up[feature]
        for i in range(size):
            values[i] = start + xs[i] * step_x + ys[i] * step_y
    if cut.form == ANGLES:
        us, vs, ws, lengths = lines[0], lines[1], lines[2], lines[3]
        for i in range(size):
            lengths[i] = math.sqrt(us[i] * us[i] + vs[i] * vs[i] + ws[i] * ws[i])


@pixels.measure.register(CutArgs)
def _measure(cut: CutArgs, args: Args, scratch: Scratch, row: int, totals: Floats) -> None:
    lines, point, power = scratch.by_feature, args.points[row], args.power
    if cut.form == HEIGHTS:
        us, vs, u, v, height = lines[0], lines[1], point[0], point[1], point[2]
        for i in range(len(totals)):
            totals[i] = (us[i] - u) ** 2 + (vs[i] - v) ** 2 + height
    elif cut.form == ANGLES:
        us, vs, ws, lengths = lines[0], lines[1], lines[2], lines[3]
        u, v, w = point[0], point[1], point[2]
        for i in range(len(totals)):
            totals[i] = max(lengths[i] - (us[i] * u + vs[i] * v + ws[i] * w), 0.0)
    else:
        fill(totals, len(totals), 0.0)
        for feature in range(len(point)):
            values, value, scale = lines[feature], point[feature], cut.frame[SCALE, feature]
            for i in range(len(totals)):
                totals[i] = joined(totals[i], term((values[i] - value) * scale, power), power)


@near_ties.distance_range.register(CutArgs)
def _distance_range(cut: CutArgs, args: Args, box: PixelBox, row: int) -> tuple[float, float]:
    """On one pixel, from the whole row. Of a larger box it knows nothing."""
    if (box.right - box.left) * (box.top - box.bottom) > 1:
        return 0.0, math.inf
    x, y, total = args.xs[box.left], args.ys[box.bottom], 0.0
    for feature in range(cut.whole_points.shape[1]):
        gap = _value(cut.whole_frame, feature, x, y) - cut.whole_points[row, feature]
        total = joined(total, term(gap / cut.units[feature], args.power), args.power)
    return root(total, args.power), root(total, args.power)


@pixels.doubt_order.register(CutArgs)
def _doubt_order(
    cut: CutArgs, args: Args, scratch: Scratch, rows: Members, marks: Floats, rivals: Floats
) -> None:
    size, lines, power = len(marks), scratch.by_pixel, args.power
    if cut.form == WHOLE:  # Its pixels are measured as the model measures them.
        return
    largest, level = 0.0, LEVEL * degree(power)
    for i in range(size):
        largest += marks[i]
    error, close = 2 * _error(largest, cut.blur, power), 0
    for i in range(size):
        is_close = rivals[i] <= marks[i] + margin(marks[i], power) + error
        close += is_close & (error > level * marks[i])
    if not close:
        return
    totals, firsts, lasts = lines[TOTALS][:size], lines[FIRST_SITE], lines[LAST_SITE]
    fill(firsts, size, math.inf)
    fill(lasts, size, -math.inf)
    for row in rows:
        _measure(cut, args, scratch, row, totals)
        site = float(cut.sites[row])
        for i in range(size):
            is_close = abs(totals[i] - marks[i]) <= margin(marks[i], power) + error
            firsts[i] = min(firsts[i], site if is_close else math.inf)
            lasts[i] = max(lasts[i], site if is_close else -math.inf)
    for i in range(size):  # Points on one site are level whatever the rounding.
        lines[DOUBTS, i] += (firsts[i] < lasts[i]) & (error > level * marks[i])


@pixels.doubt_weights.register(CutArgs)
def _doubt_weights(cut: CutArgs, scratch: Scratch, size: int) -> None:
    if cut.form == WHOLE:
        return
    lines = scratch.by_pixel
    top, doubts, close = lines[TOP], lines[DOUBTS], lines[FIRST_SITE]
    fill(close, size, 0.0)
    for code in range(len(scratch.certain)):
        if scratch.certain[code] + scratch.possible[code]:
            votes = scratch.votes[code]
            for i in range(size):
                # No weight is above the top vote, so none is out by more than blur × top of itself.
                error = 4 * cut.blur * top[i] * top[i]
                close[i] += top[i] - votes[i] <= margin(top[i], 1.0) + error
    for i in range(size):
        error = 4 * cut.blur * top[i]
        doubts[i] += ((close[i] > 1) & (error > LEVEL)) | (error > _ROUGHEST_WEIGHT)
