/** Jupyter's wire format: https://jupyter-client.readthedocs.io/en/latest/messaging.html */
import { createHmac, randomUUID } from "node:crypto";

const DELIMITER = "<IDS|MSG>";

export interface Header {
  msg_id: string;
  msg_type: string;
  session: string;
  date: string;
}

export interface Message<Content = Record<string, unknown>> {
  /** The routing prefix, which a reply repeats. On iopub it is the topic. */
  identities: Buffer[];
  header: Header;
  parent: Partial<Header>;
  /** With an execute request, JupyterLab sends the cell's. */
  metadata?: Record<string, unknown>;
  content: Content;
}

/** As in a connection file. With an empty key, messages are not signed. */
export interface Signing {
  key: string;
  signature_scheme?: string;
}

function sign({ key, signature_scheme = "hmac-sha256" }: Signing, parts: (string | Buffer)[]): string {
  if (!key) return "";
  const hmac = createHmac(signature_scheme.replace(/^hmac-/, ""), key);
  for (const part of parts) hmac.update(part);
  return hmac.digest("hex");
}

/** Names this process as the sender. A client can tell from it that its kernel was restarted. */
const SESSION = randomUUID();

/** A new message, or with `parent` an answer to one. */
export function createMessage(type: string, content: object, parent?: Message<unknown>): Message<object> {
  const header = {
    msg_id: randomUUID(),
    msg_type: type,
    session: SESSION,
    username: "evalbook",
    date: new Date().toISOString(),
    version: "5.3",
  };
  return { identities: parent?.identities ?? [], header, parent: parent?.header ?? {}, content };
}

export function encode(signing: Signing, message: Message<unknown>): (string | Buffer)[] {
  const parts = [message.header, message.parent, message.metadata ?? {}, message.content].map((part) =>
    JSON.stringify(part),
  );
  return [...message.identities, DELIMITER, sign(signing, parts), ...parts];
}

/** Throws unless the frames are a message with the right signature. */
export function decode(signing: Signing, frames: Buffer[]): Message {
  const start = frames.findIndex((frame) => frame.toString() === DELIMITER);
  const parts = frames.slice(start + 2, start + 6);
  if (start < 0 || parts.length < 4 || frames[start + 1].toString() !== sign(signing, parts)) {
    throw new Error("A message was malformed or wrongly signed.");
  }
  const [header, parent, metadata, content] = parts.map((part) => JSON.parse(part.toString()));
  return { identities: frames.slice(0, start), header, parent, metadata, content };
}
