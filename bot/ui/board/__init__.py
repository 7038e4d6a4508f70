"""A game's public message: laying it out, drawing its picture and keeping it up to date."""
