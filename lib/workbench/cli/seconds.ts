import { InvalidArgumentError } from "commander";

export function parseSeconds(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Use a number of seconds above 0.");
}
