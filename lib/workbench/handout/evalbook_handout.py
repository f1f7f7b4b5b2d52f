"""A Jupyter server extension: JupyterLab's HTML export of an evalbook notebook is its student handout.

It needs no settings, since the kernel's own command line says where Node and evalbook are.
Notebooks on other kernels get the stock export.
"""

import asyncio
import json
import subprocess
from pathlib import Path

from jupyter_core.utils import ensure_async
from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import path_regex
from jupyter_server.nbconvert.handlers import NbconvertFileHandler
from jupyter_server.utils import url_path_join
from tornado import web

KERNEL = "evalbook"
TIMEOUT_SECONDS = 300


def renderer_command(kernel_argv):
    """The command that reads a notebook on stdin and writes its handout on stdout."""
    kernel = next(Path(item) for item in kernel_argv if Path(item).parts[-2:] == ("kernel", "main.js"))
    return [kernel_argv[0], str(kernel.parent.parent / "handout" / "from-lab.js")]


def render(command, notebook):
    return subprocess.run(
        command, input=json.dumps(notebook).encode(), capture_output=True, timeout=TIMEOUT_SECONDS, check=False
    )


class HandoutHandler(NbconvertFileHandler):
    @web.authenticated
    @authorized
    async def get(self, format, path):
        self.check_xsrf_cookie()
        path = path.strip("/")
        model = await ensure_async(self.contents_manager.get(path=path))
        metadata = model["content"]["metadata"] if model["type"] == "notebook" else {}
        if metadata.get("kernelspec", {}).get("name") != KERNEL:
            return await super().get(format, path)

        # The file says where the notebook's images are; its content comes from the contents manager.
        file = getattr(self.contents_manager, "_get_os_path", str)(path)
        try:
            spec = await ensure_async(self.kernel_spec_manager.get_kernel_spec(KERNEL))
            command = [*renderer_command(spec.argv), file]
            done = await asyncio.to_thread(render, command, model["content"])
        except (KeyError, StopIteration, OSError, subprocess.TimeoutExpired) as error:
            raise web.HTTPError(500, "evalbook could not export %s (%r). Try: evalbook doctor", path, error) from error

        messages = done.stderr.decode(errors="replace").strip()
        if done.returncode != 0:
            raise web.HTTPError(500, "evalbook could not export %s: %s", path, messages)
        if messages:
            self.log.warning("%s", messages)
        if self.get_argument("download", "false").lower() == "true":
            self.set_attachment_header(Path(model["name"]).stem + ".html")
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.set_header("Cache-Control", "no-store")
        await self.finish(done.stdout)


def _jupyter_server_extension_points():
    return [{"module": __name__}]


def _load_jupyter_server_extension(app):
    # Routes added here are tried before the server's own.
    route = url_path_join(app.web_app.settings["base_url"], "nbconvert", f"(?P<format>html){path_regex}")
    app.web_app.add_handlers(".*$", [(route, HandoutHandler)])
