"""The parts of `/parlour` that have a module each: its settings, and its tools against cheating."""
