"""Prints the OpenAPI description, from which `make api-types` generates `api.d.ts`."""

import json

from app.core.settings import Settings
from app.main import create_app

print(json.dumps(create_app(Settings(database_url="sqlite:///never-opened.db")).openapi()))
