"""The commands, controls, commentary and rules page of each game that comes with Parlour."""
