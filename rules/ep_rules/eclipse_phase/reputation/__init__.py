"""Reputation and favours."""
