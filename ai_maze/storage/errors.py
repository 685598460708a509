"""The one error that is shown to people as it is."""


class UserError(Exception):
    """Something the user can put right. The message is one line: the cause, then the cure."""
