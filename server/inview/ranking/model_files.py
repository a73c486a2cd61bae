"""Finds a model's files in a folder or on the hub, and opens its tokenizer and its ONNX graph."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from inview.runtime.caches import BoundedCache
from inview.runtime.errors import InviewError

TOKENIZER = ("tokenizer.json",)
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_HUB_SECONDS = 10
_MAX_TOKENS = 192
_TOKENIZERS: BoundedCache[int, Any] = BoundedCache(1)


def find_files(name: str, wanted: Sequence[Sequence[str]], *, download: bool) -> list[Path] | None:
    """Takes the first file that exists from each list of choices. None if one would have to be downloaded."""
    needs = ", and ".join(" or ".join(choices) for choices in wanted)
    # Never relative: that would be inside the workspace, which is not trusted.
    if (folder := Path(name).expanduser()).is_absolute():
        found = [next((folder / file for file in choices if (folder / file).is_file()), None) for choices in wanted]
        if not all(found):
            raise InviewError(f"the folder must hold {needs}")
        return [*filter(None, found)]
    if not _HUB_NAME.fullmatch(name):
        raise InviewError("it must be a hub name like `owner/model`, or a folder's absolute path")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    if download:
        _reach_hub(name)
    found = [next(filter(None, (_from_hub(name, file, download) for file in choices)), None) for choices in wanted]
    if download and not all(found):
        raise InviewError(f"the hub cannot be reached, or the model lacks {needs}")
    return [*filter(None, found)] if all(found) else None


def open_tokenizer(file: Path) -> Any:
    """Models with the same vocabulary, as the two default ones have, share one tokenizer."""
    from tokenizers import Tokenizer

    # Tokenizer files come with padding and lengths of their own, and versions differ in how to change those.
    truncation = {"max_length": _MAX_TOKENS, "strategy": "LongestFirst", "direction": "Right", "stride": 0}
    recipe = json.dumps(json.loads(file.read_bytes()) | {"padding": None, "truncation": truncation})

    def build() -> Any:
        built: Any = Tokenizer.from_str(recipe)
        return built.compile() if hasattr(built, "compile") else built

    return _TOKENIZERS.get_or_compute(hash(recipe), build)


def open_graph(file: Path) -> Any:
    """Any thread may run the session, and each run stays on the caller's thread."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime  # type: ignore[import-untyped]

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # The arena would keep the memory of the longest text, for each thread that ever ran at the same time.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])


def _reach_hub(name: str) -> None:
    """Fails at once with no network, where a download would retry for half a minute."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    get_hf_file_metadata(hf_hub_url(name, TOKENIZER[0]), timeout=_HUB_SECONDS)


def _from_hub(name: str, file: str, download: bool) -> Path | None:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import EntryNotFoundError

    if not download:
        cached = try_to_load_from_cache(name, file)
        return Path(cached) if isinstance(cached, str) else None
    try:
        return Path(hf_hub_download(name, file))
    except EntryNotFoundError:
        return None
