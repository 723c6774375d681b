"""Decision regions: the winning class on every pixel, without classifying every pixel.

Take a box of pixels and a list of candidate points. Some candidates are among the k neighbours
everywhere in the box, and some nowhere (`candidates`). If those in between cannot change the
result, the box is filled. Otherwise it is halved, and the halves inherit the shorter list (`walk`),
down to small boxes on a boundary, whose pixels are counted one by one (`pixels`). So the cost
follows the length of the boundary, not the area.

That walk paints only what is clear by a margin. Where the tolerance for equal distances could
matter, it leaves the pixel to a second one (`near_ties`), or to the model itself (`grid`).

Both walks serve two features (`geometry`) and any plane through more (`sections`, `cuts`).
"""

from knn_gui.core.fast.regions.arguments import RegionMap
from knn_gui.core.fast.regions.grid import classify_grid, is_warm, needs_cut, warm_up
from knn_gui.core.fast.regions.sections import Cut

__all__ = ["Cut", "RegionMap", "classify_grid", "is_warm", "needs_cut", "warm_up"]
