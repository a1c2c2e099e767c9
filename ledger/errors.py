"""The three ways in which asking a model can fail. Each message is written for a person."""


class ModelError(Exception):
    pass


class UnavailableError(ModelError):
    """The model cannot be used until someone changes something. The work should wait."""


class BrokenCallError(ModelError):
    """The call broke off or timed out. Another try may do better."""


class BadAnswerError(ModelError):
    """The model answered, but not usably. The same question would get the same answer."""
