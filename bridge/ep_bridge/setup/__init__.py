"""Getting EP Bridge onto a GM's computer and into Foundry, and checking that it is there."""
