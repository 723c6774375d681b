"""A vote worked out step by step, as a textbook does it."""

from knn_gui.scene.explain.steps import Kind, Step, current_step, explain, is_decided

__all__ = ["Kind", "Step", "current_step", "explain", "is_decided"]
