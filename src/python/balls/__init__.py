"""Bouncing balls on OpenCL, from three to millions. Units are metres, kilograms and seconds, with k = 1."""

from ._core import version as __version__
from ._errors import Error
from .contacts import Contacts
from .world import Picture, World, from_arrays, open

__all__ = ["Contacts", "Error", "Picture", "World", "__version__", "from_arrays", "open"]
