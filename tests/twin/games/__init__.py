"""Draws random actions and hand edits for each game. Unlike the twin, it may use the product."""

from twin.games.eclipse_phase import EclipsePhase
from twin.games.moonlight import Moonlight

GAMES = {"eclipse-phase": EclipsePhase, "moonlight": Moonlight}
