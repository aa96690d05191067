"""Stress tests, therapy and psychosurgery."""
