"""The attack action, in stages: `declaration`, `plan`, `resolution`, then `card`.

`action` ties them together. `forecast` and `odds` make the preview from the plan.
"""
