"""The library's exceptions."""


class KilnError(Exception):
    """The base of every error that the library raises."""


class InvalidInput(KilnError):
    """An argument is malformed."""


class NotFound(KilnError):
    """A name or id is unknown."""


class Refused(KilnError):
    """The studio's rules forbid the call."""
