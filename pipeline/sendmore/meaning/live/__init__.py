"""Sources that have to be asked: slow, rate-limited, and perhaps paid. Private."""
