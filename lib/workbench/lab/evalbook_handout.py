"""A Jupyter server extension: every export of an evalbook notebook from JupyterLab's menu is its student edition.

It needs no settings, since the kernel's own command line says where Node and evalbook are.
Notebooks on other kernels get the stock export. It also makes the page that the button 放映 opens.
"""

import asyncio
import html
import json
import subprocess
from pathlib import Path

import nbformat
from jupyter_core.utils import ensure_async
from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import JupyterHandler, path_regex
from jupyter_server.nbconvert.handlers import NbconvertFileHandler, get_exporter, respond_zip
from jupyter_server.utils import url_path_join
from tornado import web

KERNEL = "evalbook"
TIMEOUT_SECONDS = 300
WITH_DATA = "--with-data"

# The menu's entries that evalbook makes itself. nbconvert makes the others, from the student's notebook.
OWN_FORMATS = {"html": "html", "pdf": "pdf", "webpdf": "pdf", "qtpdf": "pdf"}
MIME_TYPES = {"html": "text/html; charset=utf-8", "pdf": "application/pdf"}

NOTICE = """<!doctype html><html lang="zh-CN"><meta charset="utf-8"><title>{title}</title>{head}
<body style="max-width:50em;margin:3em auto;padding:0 1em;font:16px/1.7 sans-serif">
<h1>{title}</h1><p>{lead}</p><ul>{items}</ul></body></html>"""

TABLES_LEFT_OUT = """</p><p><strong>这份讲义不含你自己的数据表</strong>：读者只看得到页面上显示的那几行，要重新运行，得自己选择文件。
如果整张表（每一行、每一列）都可以给读者看，请点<a href="{link}">连同数据一起下载</a>。"""


def renderer_command(kernel_argv):
    """The command that reads a notebook on stdin and writes its student edition on stdout."""
    kernel = next(Path(item) for item in kernel_argv if Path(item).parts[-2:] == ("kernel", "main.js"))
    return [kernel_argv[0], str(kernel.parent.parent / "lab" / "export-menu.js")]


def render(command, notebook):
    """Gives what the command made, and its warnings."""
    done = subprocess.run(
        command, input=json.dumps(notebook).encode(), capture_output=True, timeout=TIMEOUT_SECONDS, check=False
    )
    messages = done.stderr.decode(errors="replace")
    if done.returncode != 0:
        raise RuntimeError(messages)
    return done.stdout, messages


async def command_for(handler, path, *arguments):
    spec = await ensure_async(handler.kernel_spec_manager.get_kernel_spec(KERNEL))
    return [*renderer_command(spec.argv), file_of(handler, path), *arguments]


def file_of(handler, path):
    """The file says where the notebook's images are. Its content is never read from there."""
    return getattr(handler.contents_manager, "_get_os_path", str)(path)


class SlidesHandler(JupyterHandler):
    """Takes a notebook as it stands in the browser, and gives the teacher's page."""

    auth_resource = "nbconvert"

    @web.authenticated
    @authorized
    async def post(self, path):
        command = await command_for(self, path.strip("/"), "slides")
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        try:
            page, _ = await asyncio.to_thread(render, command, self.get_json_body())
        except (RuntimeError, subprocess.TimeoutExpired) as error:
            self.set_status(422)
            return await self.finish(str(error))
        await self.finish(page)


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

        self.set_header("Cache-Control", "no-store")
        name = Path(model["name"]).stem
        file = file_of(self, path)
        own = OWN_FORMATS.get(format)
        flags = [WITH_DATA] if self.get_argument("with_data", "") == "1" else []
        try:
            command = await command_for(self, path, own or "ipynb", *flags)
            output, messages = await asyncio.to_thread(render, command, model["content"])
            resources, mime_type = {"output_extension": f".{own}"}, MIME_TYPES.get(own)
            if not own:
                output, resources, mime_type = await asyncio.to_thread(self.convert, format, output, Path(file))
        except Exception as error:  # Whatever nbconvert or its programs raise, the user should read it.
            self.log.warning("evalbook could not export %s: %s", path, error)
            self.set_status(422)
            advice = "原因是下面的最后一条。"
            if own != "html":
                advice += "如果是缺少别的程序，可以改用 HTML 格式；<code>evalbook doctor</code> 能检查安装。"
            return await self.notify("没有导出", advice, str(error) or repr(error))

        is_download = self.get_argument("download", "false").lower() == "true"
        is_in_tab = "text/html" in self.request.headers.get("Accept", "")
        if messages and not self.get_argument("warned", ""):
            self.log.warning("%s", messages.strip())
            if is_download and is_in_tab:
                again = html.escape(f"?{self.request.query}&warned=1")
                lead = f'学生版即将<a href="{again}">下载</a>。发给学生之前，请先看看这些提示。'
                if WITH_DATA in messages and not flags:
                    lead += TABLES_LEFT_OUT.format(link=f"{again}&amp;with_data=1")
                refresh = f'<meta http-equiv="refresh" content="0; url={again}">'
                return await self.notify("导出时的提示", lead, messages, refresh)

        if respond_zip(self, model["name"], output, resources):
            return None
        if is_download:
            self.set_attachment_header(name + resources["output_extension"])
        self.set_header("Content-Type", mime_type)
        await self.finish(output)

    def convert(self, format, notebook, file):
        exporter = get_exporter(format, config=self.config, log=self.log)
        resources = {"metadata": {"name": file.stem, "path": str(file.parent)}}
        output, resources = exporter.from_notebook_node(nbformat.reads(notebook.decode(), 4), resources=resources)
        return output, resources, f"{exporter.output_mimetype or 'text/plain'}; charset=utf-8"

    def notify(self, title, lead, messages, head=""):
        """Shows messages in the tab that the menu has opened."""
        parts = [part.strip() for part in f"\n{messages}".split("\nevalbook: ")]
        items = "".join(f'<li style="white-space:pre-wrap">{html.escape(part)}</li>' for part in parts if part)
        self.set_header("Content-Type", MIME_TYPES["html"])
        # Jupyter's sandbox for exports would block the download.
        self.set_header("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
        return self.finish(NOTICE.format(title=title, head=head, lead=lead, items=items))


def _jupyter_server_extension_points():
    return [{"module": __name__}]


def _load_jupyter_server_extension(app):
    # Routes added here are tried before the server's own.
    base = app.web_app.settings["base_url"]
    export = url_path_join(base, "nbconvert", rf"(?P<format>\w+){path_regex}")
    slides = url_path_join(base, "evalbook", f"slides{path_regex}")
    app.web_app.add_handlers(".*$", [(export, HandoutHandler), (slides, SlidesHandler)])
