"""Learn K nearest neighbors and support vector machines by drawing points.

The public names are listed in `__init__.pyi`. Each loads on first use, so that the `edukit`
command does not wait for scikit-learn and matplotlib.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
