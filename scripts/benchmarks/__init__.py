"""Measurements of sendmore beside its baselines. Run them with `scripts/benchmark`."""
