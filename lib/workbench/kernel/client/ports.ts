import { randomInt } from "node:crypto";
import { createServer } from "node:net";

/** Below the ports that systems hand to outgoing connections, any of which could take one before the kernel does. */
const [LOWEST, HIGHEST] = [10_000, 32_000];
const TRIES = 200;

function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer().once("error", () => resolve(false));
    server.listen(port, "127.0.0.1", () => server.close(() => resolve(true)));
  });
}

/** Different ports on loopback that nothing listens on. */
export async function freePorts(count: number): Promise<number[]> {
  const ports = new Set<number>();
  for (let tries = 0; tries < TRIES; tries++) {
    const port = randomInt(LOWEST, HIGHEST);
    if (await isFree(port)) ports.add(port);
    if (ports.size === count) return [...ports];
  }
  throw new Error(`No port from ${LOWEST} to ${HIGHEST} could be opened on 127.0.0.1. Check the firewall.`);
}
