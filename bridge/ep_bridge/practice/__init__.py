"""The server half of the practice table, a strict stand-in for Foundry VTT."""

from .hub import Network, WritePredicate
from .table import PracticeTable

__all__ = ["Network", "PracticeTable", "WritePredicate"]
