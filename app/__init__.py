"""Spider Daily: Spider solitaire and Black Widow, judged by the server."""
