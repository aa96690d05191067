"""The server half of the practice table, a strict stand-in for Foundry VTT."""

from .entrance import Entrance
from .game_socket import Network, WritePredicate
from .table import PracticeTable

__all__ = ["Entrance", "Network", "PracticeTable", "WritePredicate"]
