"""Checks that trust no solver: no Numba, exact integers, and a geometry of their own.

geometry/         the checker's boards, pieces and problems
proofs/           the reader of certificates
tables/           the checks of a results folder and of the records
theorems.py       the bounds that need no certificate
judging.py        someone's own placement
"""
