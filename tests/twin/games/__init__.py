"""The players of the seeded sequences. Unlike the twin, they may use the product's types."""

from twin.games.eclipse_phase import EclipsePhase
from twin.games.moonlight import Moonlight

GAMES = {"eclipse-phase": EclipsePhase, "moonlight": Moonlight}
