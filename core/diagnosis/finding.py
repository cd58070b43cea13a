"""What a check returns when it has something to say."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    code: str
    severity: str  # "warning" puts the score in doubt; "advice" may improve on it
    sentence: str
    next_step: str
    columns: tuple[str, ...] = ()  # those that it is about
