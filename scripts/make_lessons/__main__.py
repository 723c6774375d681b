from knn_gui.teaching.lessons import FOLDER
from scripts.make_lessons import write_all

write_all(FOLDER)
