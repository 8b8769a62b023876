"""A line of JSON for each event."""

import json
import logging
import sys
from datetime import UTC, datetime

from eddyline.serving.settings import Settings


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        event = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            event["traceback"] = self.formatException(record.exc_info)
        return json.dumps(event)


def log_as_json(settings: Settings) -> None:
    # Serve replaces sys.stderr with a logger of its own, which drops what it is given.
    handler = (
        logging.FileHandler(settings.log_file)
        if settings.log_file
        else logging.StreamHandler(sys.__stderr__)
    )
    logger = logging.getLogger("eddyline")
    handler.setFormatter(_Json())
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(settings.log_level.upper())
