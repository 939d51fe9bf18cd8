"""What the `edukit` command does: copy the lessons, serve them, and write links to them."""
