"""Runs worked examples through the rules. A new kind is one module, named in `case.KINDS`."""
