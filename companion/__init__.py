"""Kriegsspiel Companion, an umpire's assistant. Programs should import `companion.api`; the rest is internal."""

from companion.moved import answer_to_old_names

answer_to_old_names()
