"""How the name of a folder, file or array says that it is for training or for the test."""

import re

TRAINING = re.compile(r"(?<![a-z])train|Train|TRAIN|训练")
TESTS = (
    re.compile(r"(?<![a-z])test|Test|TEST|测试"),
    re.compile(r"(?:(?<![a-z])val|Val|VAL)(?i:id|idation)?(?![a-z])|验证"),
)
"""The best first."""
