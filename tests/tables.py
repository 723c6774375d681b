"""Made-up tables with categories and names, for tests of every layer."""

import numpy as np

FILMS = """片名,打斗,接吻,类型
远山,3,90,爱情
小雨,6,70,爱情
夏夜,20,98,爱情
快刀,95,5,动作
飞车,70,12,动作
待映,25,75,?
"""
PICNIC = """sky,wind,go
sunny,calm,yes
sunny,gale,no
cloudy,calm,yes
rainy,calm,no
rainy,gale,no
cloudy,gale,yes
sunny,calm,yes
"""


def voyage(rows=60, seed=0, label=True):
    """The answer stands second, and the last column is a category."""
    random = np.random.default_rng(seed)
    lines = [["TravellerId", "Survived", "Name", "Sex", "Age", "Kin", "Fare", "Port"]]
    for row in range(rows):
        sex, port = random.choice(["female", "male"]), random.choice(list("CQS"))
        survived = int(random.random() < (0.8 if sex == "female" else 0.2))
        age, kin, fare = random.integers(1, 70), random.integers(4), round(random.gamma(2, 9), 2)
        lines.append([row + 1, survived, f"Traveller {seed}-{row}", sex, age, kin, fare, port])
    kept = (line if label else [line[0], *line[2:]] for line in lines)
    return "".join(",".join(map(str, line)) + "\n" for line in kept)


def saved(folder, text, name="table.csv"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name
