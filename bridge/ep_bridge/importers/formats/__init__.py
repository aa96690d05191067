"""One reader for each format that people have, and the choice between them."""
