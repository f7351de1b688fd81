from spider_daily.client.transport import ApiError, send

__all__ = ["ApiError", "send"]
