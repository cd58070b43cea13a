"""The class to find, until the user picks one."""

from collections.abc import Sequence

YES = {"1", "yes", "y", "true", "t", "positive", "pos", "+", "ja", "j", "oui", "si", "sí", "sì"}
YES |= {"sim", "tak", "da", "да", "evet", "igen", "ano"}
YES |= {"是", "有", "真", "陽性", "阳性", "はい", "예"}
NO = {"0", "-1", "no", "n", "false", "f", "negative", "neg", "-", "nein", "non", "não", "nee"}
NO |= {"nej", "nei", "nie", "ne", "нет", "hayır", "nem"}
NO |= {"否", "無", "无", "假", "陰性", "阴性", "いいえ", "아니오", "아니요"}
ENOUGH_ROWS = 10  # for one class of several to be scored against the rest


def default_positive(labels: Sequence[str], counts: Sequence[int]) -> str:
    """The yes of a yes/no or 1/0 pair, and otherwise the rarest class.

    >>> default_positive(["Ja", "Nein"], [90, 10]), default_positive(["Left", "Stayed"], [10, 90])
    ('Ja', 'Left')
    """
    if yes := yes_of(labels):
        return yes
    rows = dict(zip(labels, counts, strict=True))
    candidates = list(labels)
    if len(labels) > 2:
        candidates = [label for label in labels if rows[label] >= ENOUGH_ROWS] or candidates
    # Of equally rare classes, the last one that is no denial.
    return min(reversed(candidates), key=lambda label: (rows[label], _denies(label)))


def yes_of(labels: Sequence[str]) -> str | None:
    """None unless they are a yes/no or 1/0 pair."""
    if len(labels) == 2:
        for label, other in (labels, labels[::-1]):
            if _word(label) in YES and _word(other) in NO:
                return label
    return None


def _word(label: str) -> str:
    """
    >>> _word(" True.")
    'true'
    """
    return label.strip().rstrip(".").casefold()


def _denies(label: str) -> bool:
    return label.casefold().startswith(("no ", "not ", "non-", "non ", "no_", "not_", "non_"))
