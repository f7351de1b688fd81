"""Announcements in chats and by mail, through Apprise."""
