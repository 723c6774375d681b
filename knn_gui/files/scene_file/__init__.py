"""Scene files, `.knn.json`: scenes and their data as readable JSON. See docs/file-format.md."""

from knn_gui.files.scene_file.reading import read_lesson, read_title
from knn_gui.files.scene_file.writing import save, write_lesson

__all__ = ["read_lesson", "read_title", "save", "write_lesson"]
