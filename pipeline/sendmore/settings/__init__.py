"""The settings: their shapes, and reading them from YAML. Private."""
