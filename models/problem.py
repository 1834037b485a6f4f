"""The one exception whose text is meant for a student or a teacher."""


class Problem(Exception):
    """`message` is English with {placeholders}; it is translated where it is shown."""

    def __init__(self, message: str, **values: str | float) -> None:
        super().__init__(message.format(**values))
        self.message = message
        self.values = values


def N_(message: str) -> str:
    """Mark text for translation without translating it yet, as gettext spells it."""
    return message
