"""The one place that decides who may call, and how much they may ask for."""

import hmac

from eddyline.errors import LimitExceeded, Unauthenticated
from eddyline.serving.settings import Settings

_OPEN_SERVICE = "/grpc.health.v1.Health/"


class Guard:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def admit(self, method: str, authorization: str) -> None:
        """Every transport calls this before it reads a request. Only health is open to all."""
        token = self._settings.token
        if token is None or method.startswith(_OPEN_SERVICE):
            return
        scheme, _, offered = authorization.partition(" ")
        matches = hmac.compare_digest(offered.encode(), token.get_secret_value().encode())
        if scheme.lower() != "bearer" or not matches:
            raise Unauthenticated("the bearer token is missing or wrong; set EDDYLINE_TOKEN")

    def limit(self, setting: str, amount: int, advice: str = "") -> None:
        """Refuse an amount past the setting of that name."""
        if amount > (most := getattr(self._settings, setting)):
            raise LimitExceeded(f"{amount:,} is past the server's {setting} of {most:,}{advice}")
