"""Pretrained language models, by their name on the Hugging Face hub or by folder."""

import os
from contextlib import suppress
from pathlib import Path

from eddyline.errors import InvalidInput, Unavailable

_WANTED = ["*.json", "*.txt", "*.jinja", "tokenizer.model", "model*.safetensors"]


def model_folder(name: str) -> Path:
    """Downloads it once. After that nothing is contacted."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import snapshot_download
    from transformers.utils import logging

    logging.disable_progress_bar()
    folder = Path(name).expanduser()
    if not folder.is_dir():
        with suppress(OSError, ValueError):
            folder = Path(snapshot_download(name, allow_patterns=_WANTED, local_files_only=True))
        if not any(folder.glob("*.safetensors")):
            try:
                folder = Path(snapshot_download(name, allow_patterns=_WANTED))
            except Exception as error:  # The hub's errors, and those of its HTTP client.
                cause = str(error).strip().partition("\n")[0][:200]
                raise Unavailable(
                    f"{name} is not a folder, and its download failed: {cause}"
                ) from None
    if not any(folder.glob("*.safetensors")):
        raise InvalidInput(f"{name} has no weights in safetensors files")
    return folder
