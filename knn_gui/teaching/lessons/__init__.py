"""The lessons that come with the program: scene files, numbered in teaching order."""

from pathlib import Path

FOLDER = Path(__file__).parent


def lesson_files() -> dict[str, Path]:
    files = sorted(FOLDER.glob("*.json"))
    return {file.name.partition(".")[0].partition("-")[2]: file for file in files}
