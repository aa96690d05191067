"""The rules that every chapter uses: stats, skills, tests, health and stress."""
