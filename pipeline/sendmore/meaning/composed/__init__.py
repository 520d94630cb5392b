"""The source `composed`: phrases that nobody wrote. Private."""
