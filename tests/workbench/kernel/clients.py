"""The kernel under Jupyter's own clients. clients.slow.test.ts runs this with the kernel installed."""

import logging
import os
import unittest

import jupyter_kernel_test
import nbclient
import nbformat
from jupyter_client.manager import KernelManager

PATIENCE = 120
jupyter_kernel_test.TIMEOUT = PATIENCE

SLOW_LOOP = """import { progress, range } from "evalbook";
for (const _ of progress(range(15), "重复")) await new Promise((done) => setTimeout(done, 100));
console.log("完成");"""


class Conformance(jupyter_kernel_test.KernelTests):
    kernel_name = "evalbook"
    language_name = "typescript"
    file_extension = ".ts"
    code_hello_world = "console.log('hello, world')"
    code_stderr = "console.error('oops')"
    completion_samples = [{"text": "Math.hyp", "matches": ["hypot"]}]
    complete_code_samples = ["1", "function f() {}\n"]
    incomplete_code_samples = ["function f() {", "[1,"]
    invalid_code_samples = ["const = 1"]
    code_generate_error = "throw new Error('oops')"
    code_execute_result = [
        {"code": "6 * 7", "result": "42"},
        {"code": "import { loadIris } from 'evalbook'; loadIris()", "mime": "text/html"},
    ]
    code_display_data = [
        {"code": "import { display } from 'tslab'; display.html('<b>a</b>')", "mime": "text/html"},
        {"code": "import { plot } from 'evalbook'; plot({ data: [] })", "mime": "application/vnd.plotly.v1+json"},
    ]
    code_inspect_sample = "parseInt"
    code_clear_output = "console.log('\\n'.repeat(30_000))"

    # The kernel has no pager and keeps no history.
    test_pager = test_history = None

    def execute_helper(self, code, timeout=PATIENCE, **options):
        return super().execute_helper(code, timeout, **options)

    def test_progress_is_valid(self):
        self.flush_channels()
        _, messages = self.execute_helper(SLOW_LOOP)
        self.assertIn("update_display_data", [message["msg_type"] for message in messages])


class Clients(unittest.TestCase):
    def connect(self, manager):
        manager.start_kernel()
        self.addCleanup(manager.shutdown_kernel)
        client = manager.client()
        client.start_channels()
        self.addCleanup(client.stop_channels)
        client.wait_for_ready(PATIENCE)
        return client

    def test_ipc_with_another_signature_scheme(self):
        manager = KernelManager(kernel_name="evalbook", transport="ipc", ip=os.path.abspath("kernel"))
        manager.session.signature_scheme = "hmac-sha512"
        reply = self.connect(manager).execute_interactive("", user_expressions={"a": "6 * 7"}, timeout=PATIENCE)
        self.assertEqual(reply["content"]["user_expressions"]["a"]["data"], {"text/plain": "42"})

    def test_a_restart_changes_the_session(self):
        manager = KernelManager(kernel_name="evalbook")
        client = self.connect(manager)
        session = lambda: client.kernel_info(reply=True, timeout=PATIENCE)["header"]["session"]
        first = session()
        self.assertEqual(session(), first)
        manager.restart_kernel()
        client.wait_for_ready(PATIENCE)
        self.assertNotIn(session(), [first, client.session.session])

    def test_nbclient_neither_stores_progress_nor_complains_of_it(self):
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SLOW_LOOP)])
        log = logging.getLogger("nbclient")
        with self.assertLogs(log, "DEBUG") as heard:
            nbclient.execute(notebook, kernel_name="evalbook", log=log)
        self.assertIn("application/vnd.evalbook.progress+json", "".join(heard.output))
        self.assertEqual([one.getMessage() for one in heard.records if one.levelno >= logging.WARNING], [])
        self.assertEqual(notebook.cells[0].outputs, [{"output_type": "stream", "name": "stdout", "text": "完成\n"}])
        nbformat.validate(notebook)


unittest.main(verbosity=2)
