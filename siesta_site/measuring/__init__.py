"""Scoring Siesta on labelled files, and weighing its cost against a naive pipeline."""
