"""What managers use against cheating: bars, voids, the log, and the records that they rest on."""
