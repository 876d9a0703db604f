"""Failures that the user can act on."""


class EvenhandError(Exception):
    """Its message says what happened, where, and what to do, and is shown without a traceback."""


class InputError(EvenhandError):
    """A file or a choice cannot be used."""


class ModelError(EvenhandError):
    """A model could not be downloaded, loaded or asked."""
