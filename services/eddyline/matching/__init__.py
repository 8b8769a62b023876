"""Finds segments by describing them.

`query` reads what shape cannot see, `matcher` reads the rest, and `index` looks it up in FAISS.
"""
