"""Puts a proof into plain sentences. Private.

A step says what it looks at, what it needs to know from before, any working, and what follows.
What it says is enough to force what follows, and no sentence starts with a digit.
"""
