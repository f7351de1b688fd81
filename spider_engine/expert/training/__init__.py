"""Making the weights by self-play. The server never imports this."""
