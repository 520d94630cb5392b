"""Reasoning about a puzzle as a person would: to grade it, and to explain it. Private.

A `Problem` has variables (letters and carries) and rules (columns, last digits, sizes). `cases`
applies the rules as quickly as it can, to count the cases that are left to try, which is all that a
level needs. `proving` finds a short order of the same deductions, and `wording` puts it into words.
"""
