"""The one gettext catalogue, which Python, the templates and the browser share."""
