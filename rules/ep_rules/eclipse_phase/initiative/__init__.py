"""Initiative, Action Turns and Phases, ambushes and the combat tracker."""
