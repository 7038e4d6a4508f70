"""The real bot on a simulated Discord. The only product code that imports SimCord."""
