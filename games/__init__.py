"""The rules of every game, as pure functions of a state and a stream of chance."""
