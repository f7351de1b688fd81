from spider_daily.client.api import Client

__all__ = ["Client"]
