import { asJson } from "../system/files.mjs";
import type { PrefixFiles } from "./additions";

/** JupyterLab's defaults for a classroom. What the user changes in the Settings menu is kept, and wins. */
export function classroomSettings({ chinese }: { chinese: boolean }): PrefixFiles {
  return {
    "etc/jupyter/labconfig/default_setting_overrides.json": asJson({
      "@jupyterlab/apputils-extension:notification": { fetchNews: "false", checkForUpdates: false },
      // The first Tab can load a package's types, which takes longer than the second that is the default.
      "@jupyterlab/completer-extension:manager": { providerTimeout: 15_000 },
      "@jupyterlab/notebook-extension:tracker": {
        // Errors give line numbers.
        codeCellConfig: { lineNumbers: true },
        // Every cell stays in the page, so that charts do not redraw and jump as the lesson scrolls.
        windowingMode: "none",
      },
      "@jupyterlab/translation-extension:plugin": chinese ? { locale: "zh_CN" } : {},
    }),
    // Loopback needs no keep-alive. Tornado warns of Jupyter's default ping timeout on every connection, and
    // one short enough to quiet it cuts off a healthy kernel.
    "etc/jupyter/jupyter_server_config.json": asJson({
      ServerApp: { tornado_settings: { ws_ping_interval: 0 } },
    }),
    "etc/jupyter/labconfig/page_config.json": asJson({
      // The first two go to the network, and the kernel has no debugger.
      disabledExtensions: {
        "@jupyterlab/apputils-extension:announcements": true,
        "@jupyterlab/extensionmanager-extension": true,
        "@jupyterlab/debugger-extension": true,
      },
    }),
  };
}

/** Type for a projector. JupyterLab takes font sizes from a user's settings only, so this is where those start. */
export const FIRST_USER_SETTINGS = {
  file: "lab/user-settings/@jupyterlab/apputils-extension/themes.jupyterlab-settings",
  content: asJson({ overrides: { "code-font-size": "15px", "content-font-size1": "17px" } }),
};

/** The server's options: loopback only, and nothing that goes to the network or asks a question. */
export const SERVER_OPTIONS = [
  "--ServerApp.ip=127.0.0.1",
  "--ServerApp.allow_root=True",
  "--ServerApp.answer_yes=True",
  "--ServerApp.log_level=WARN",
  // A browser in a sandbox cannot read the redirect file.
  "--ServerApp.use_redirect_file=False",
  // A loop that logs must not lose lines.
  "--ZMQChannelsWebsocketConnection.limit_rate=False",
  "--MappingKernelManager.default_kernel_name=evalbook",
  // The search for language servers starts npm and others, and nothing uses one.
  "--LanguageServerManager.autodetect=False",
  "--LabApp.log_level=WARN",
  "--LabApp.extension_manager=readonly",
  "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
];
