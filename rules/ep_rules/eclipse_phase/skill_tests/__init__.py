"""Skill and aptitude tests, and the uses of Moxie that involve no roll."""
