"""What importing a character again does to the actor that the first import made.

The module writes the update, and gets this table from `scripts/generate.py`.
"""

# The fields that take the file's values. Damage, stress and the rest of what play has done stay.
REPLACED_FIELDS = ("aptitudes", "skills", "rep", "psi", "ambidextrous")
