"""The `inview` program."""

import contextlib
import gc
import os
import sys

from inview.runtime.proxies import respell_socks_proxies


def main() -> None:
    status: int | str | None = 0
    # Our matrices are too small to need threads, and the collector's default pace suits small scripts.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    respell_socks_proxies()
    gc.set_threshold(50_000, 10, 10)
    try:
        # The editor's start-up skips the command line's imports.
        if sys.argv[1:] in (["lsp"], ["lsp", "--stdio"]):
            from inview.lsp.startup import run

            status = run()
        else:
            from inview.cli.app import app

            app(prog_name="inview")
    except SystemExit as exit:
        status = exit.code
    except BrokenPipeError:
        status = 1
    except KeyboardInterrupt:
        status = 130
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError):
            stream.flush()
    # An ordinary exit would wait for every thread, a hung plugin's included.
    os._exit(status if isinstance(status, int) else int(status is not None))


if __name__ == "__main__":
    main()
