"""The rules of every game. Pure: no Discord, Pillow, SQL, clock or global random."""
