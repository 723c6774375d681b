"""The layers of a picture, bottom first. Each is a function of a pen and a picture."""

from knn_gui.figures.layers.guides import draw_grid, draw_voronoi
from knn_gui.figures.layers.points import draw_errors, draw_points
from knn_gui.figures.layers.regions import draw_regions
from knn_gui.figures.layers.steps import draw_step
from knn_gui.figures.layers.truth import draw_bayes, draw_ghosts
from knn_gui.figures.layers.vote import draw_queries, draw_vote
from knn_gui.figures.picture import Painter

GROUND: tuple[Painter, ...] = (
    *(draw_regions, draw_grid, draw_voronoi, draw_ghosts),
    *(draw_points, draw_errors, draw_bayes),
)
OVERLAY: tuple[Painter, ...] = (draw_queries, draw_vote, draw_step)
