/** 30:00:00, and as Python and pandas write it: 1 day, 6:00:00. */
const DURATION = /^(?:(\d+) days?,? )?(-?)(\d{1,7}):([0-5]\d):([0-5]\d(?:\.\d+)?)$/;

/** The hours in a length of time, or undefined if `text` is none. */
export function readHours(text: string): number | undefined {
  const [, days = 0, sign, hours, minutes, seconds] = DURATION.exec(text) ?? [];
  if (hours === undefined) return undefined;
  return ((sign ? -1 : 1) * (((+days * 24 + +hours) * 60 + +minutes) * 60 + +seconds)) / 3600;
}

export function formatDuration(seconds: number): string {
  const size = Math.abs(seconds);
  const parts = [Math.floor(size / 3600), Math.floor(size / 60) % 60, size % 60];
  return (seconds < 0 ? "-" : "") + parts.map((part) => String(part).padStart(2, "0")).join(":");
}
