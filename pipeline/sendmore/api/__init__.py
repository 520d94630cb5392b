"""What `import sendmore` offers, built from the same parts as the commands. Private."""
