"""Telling foreknowledge from skill, by how well the cards fell for the way a game was played."""
