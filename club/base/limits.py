"""The size in bytes past which the server drops a request, and which uploads must stay under."""

MAX_BODY = 32 * 1024 * 1024
