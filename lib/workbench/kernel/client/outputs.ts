import type { MimeBundle } from "../../../core/host";
import { appendOutput, type Output } from "../../lesson/notebook";
import type { Message } from "../wire";

/**
 * The outputs that a cell's messages leave behind, as JupyterLab would store them. Cells that share `displayIds`
 * can update each other's displays.
 */
export function collectOutputs(messages: Message[], displayIds = new Map<Output, string>()): Output[] {
  const outputs: Output[] = [];
  for (const { header, content } of messages) {
    const { transient, ...fields } = content as { transient?: { display_id?: string }; data?: MimeBundle };
    const output = { ...fields, output_type: header.msg_type } as Output;
    if (["stream", "display_data", "execute_result", "error"].includes(header.msg_type)) {
      appendOutput(outputs, output);
      if (transient?.display_id) displayIds.set(output, transient.display_id);
    } else if (header.msg_type === "clear_output") {
      outputs.length = 0;
    } else if (header.msg_type === "update_display_data") {
      for (const [shown, id] of displayIds) if (id === transient?.display_id) Object.assign(shown, fields);
    }
  }
  return outputs;
}
