"""The words that people use for labels, ids, names, remarks and the parts of a test."""

import re

LABEL_NAMES = frozenset(
    {"label", "labels", "class", "classes", "target", "species", "classlabel", "classname"}
    | {"targetname", "类别", "标签", "分类", "类", "类别标签", "种类", "品种"}
)
"""Names that settle it."""
ANSWER_WORDS = frozenset(
    {"label", "labels", "class", "classes", "target", "species", "variety", "diagnosis", "outcome"}
    | {"survived", "survival", "churn", "churned", "exited", "attrition", "purchased", "fraud"}
    | {"disease", "diabetes", "stroke", "类别", "标签", "种类", "品种", "诊断"}
)
"""Anywhere in a name, these are likely the label's."""
HINT_WORDS = frozenset(
    {"type", "kind", "category", "result", "cluster", "类型", "结果", "分类", "是否"}
)
HINT_NAMES = HINT_WORDS | {"y", "group", "quality", "digit", "letter", "组别", "等级"}
"""These hint at the label only as a whole name."""
NAME_WORDS = frozenset({"name", "names", "title", "名", "标题"})
TRAINING_WORDS = frozenset({"train", "training", "trainset", "istrain", "训练", "训练集"})
VALIDATION_WORDS = frozenset({"val", "validation", "dev", "验证", "验证集"})
TEST_WORDS = frozenset({"test", "testing", "testset", "istest", "holdout", "测试", "测试集"})
SPLIT_WORDS = frozenset({"split", "fold", "kfold", "partition", "subset", "划分"})
YES_WORDS = frozenset({"1", "true", "t", "yes", "y", "是"})
ID_NAMES = frozenset(
    {"", "id", "index", "idx", "row", "rowid", "rownames", "rownumber", "no", "nr", "sno", "obs"}
    | {"unnamed0", "unnamed01", "编号", "序号", "学号", "工号", "行号"}
)
REMARK_NAMES = frozenset({"note", "notes", "comment", "comments", "remark", "remarks", "备注"})
TOTAL_NAMES = frozenset(
    {"total", "totals", "sum", "mean", "average", "avg", "median", "min", "max", "sd", "std"}
    | {"summe", "gesamt", "mittelwert", "somme", "moyenne", "合计", "总计", "总和", "总分"}
    | {"平均", "平均值", "平均数", "平均分", "均值", "中位数", "最大值", "最小值", "标准差"}
)

ENDS_IN_ID = re.compile(r"(?:[\W_][iI][dD]|[a-z](?:Id|ID)|编号|序号)$|^[iI][dD][\W_]")
MAY_NAME_AN_ID = re.compile(r"id$|code|number$|^num$|\bno\b|serial|key|号", re.IGNORECASE)
FINER_CLASS = re.compile(
    r"sub[\W_]?(?:class|type|species|category|group|family|label)|[子亚小]类|亚[种型]",
    re.IGNORECASE,
)
DATE_OR_TIME = re.compile(r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d|\d{1,2}:\d\d")
COORDINATE = re.compile(r"[xyz]\d*", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_A-Za-z]+")


def name_words(name: str) -> list[str]:
    """
    >>> name_words("isTest"), name_words("LEAF_type2")
    (['is', 'test'], ['leaf', 'type'])
    """
    return [word.casefold() for word in _WORD.findall(name)]


def words_among(name: str, words: frozenset[str]) -> set[str]:
    """Those that a name holds. Chinese has no spaces between them."""
    found = set(name_words(name)) & words
    return found if name.isascii() else found | {w for w in words if not w.isascii() and w in name}


def name_key(name: str) -> str:
    """A column's name without case, spaces and punctuation.

    >>> name_key("Sepal.Length") == name_key("sepal length")
    True
    """
    return "".join(filter(str.isalnum, name.casefold()))
