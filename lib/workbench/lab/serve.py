"""Runs JupyterLab for `evalbook lab`, and stops it if that process dies without saying so."""

import os
import signal
import threading
import time


def stop_when_orphaned(parent):
    while os.getppid() == parent:
        time.sleep(0.5)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    threading.Thread(target=stop_when_orphaned, args=(os.getppid(),), daemon=True).start()

    from jupyterlab.labapp import main

    main()
