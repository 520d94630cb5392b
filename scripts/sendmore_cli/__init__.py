"""The `sendmore` command, one module a subcommand. Private: use the command line."""
