"""Errors that a user can act on. Each message is one line that names the cause."""


class EddylineError(Exception):
    """Base of every error that Eddyline raises on purpose."""


class InvalidInput(EddylineError, ValueError):
    """An array, file or option is not what was expected."""


class NotFound(EddylineError, LookupError):
    """A named model or file does not exist."""


class AlreadyExists(EddylineError):
    """A name is taken."""


class LimitExceeded(EddylineError):
    """The input is larger than a stated limit."""


class Damaged(EddylineError):
    """A stored artefact cannot be opened."""


class Unauthenticated(EddylineError):
    """A call came without the server's token."""


class PermissionDenied(EddylineError):
    """A call that changes something came with the read-only token."""


class Unavailable(EddylineError):
    """A part of the service is down for the moment. Trying again may help."""
