"""Skill and aptitude tests, and Moxie outside a roll."""
