"""The schedule of a communal kiln."""

from .errors import InvalidInput, KilnError, NotFound, Refused
from .model import FiringView, PieceView
from .studio import Studio

__all__ = ["FiringView", "InvalidInput", "KilnError", "NotFound", "PieceView", "Refused", "Studio"]
