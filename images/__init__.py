"""Pictures: a seat's view in, PNG bytes and alt text out."""
