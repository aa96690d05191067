"""The server half of the practice table, a strict stand-in for Foundry VTT."""

from .game_socket import Network, WritePredicate
from .table import PracticeTable

__all__ = ["Network", "PracticeTable", "WritePredicate"]
