"""`python -m sendmore_cli`, for where the package is on the path but not installed."""

from sendmore_cli.main import main

main()
