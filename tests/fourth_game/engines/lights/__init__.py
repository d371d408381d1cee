"""Lights: a switch flips its lamp and those beside it. Put them all out."""
