"""Games: dealing, playing, and looking back at them."""
