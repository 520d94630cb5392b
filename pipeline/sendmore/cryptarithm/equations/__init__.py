"""Equations as people type them. Plain Python, so that an answer needs no compiling. Private."""
