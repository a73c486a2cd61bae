"""Prepares a process to be a language server that starts quickly and runs all day."""

import gc
import sys

from inview.runtime.memory import tune_heap

# A thread that wants the interpreter waits this long for a busy one. The default of 5 ms shows in every reply.
_SWITCH_SECONDS = 0.001


def run() -> int:
    sys.setswitchinterval(_SWITCH_SECONDS)
    tune_heap()
    from inview.lsp.server import serve

    gc.freeze()
    return serve()
