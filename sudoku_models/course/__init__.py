"""For teaching: how a model written by hand differs from a spec, and the course's exercises."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
