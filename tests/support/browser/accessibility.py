"""A laptop's screen size, and a script that lists axe's serious accessibility faults."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
LAPTOP = {"width": 1366, "height": 768}
SERIOUS = """async (element) => (await axe.run(element)).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""
