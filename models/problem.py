"""Words for a student or a teacher. They are English with {placeholders} until they are shown."""


class Problem(Exception):
    """Something that stops the work, and what to do about it."""

    def __init__(self, message: str, **values: object) -> None:
        super().__init__(message.format(**values))
        self.message = message
        self.values = values


class Note:
    """Something to say along the way."""

    def __init__(self, message: str, **values: object) -> None:
        self.message = message
        self.values = values

    def __str__(self) -> str:
        return self.message.format(**self.values)


def N_(message: str) -> str:
    """Mark text for translation without translating it yet, as gettext spells it."""
    return message
