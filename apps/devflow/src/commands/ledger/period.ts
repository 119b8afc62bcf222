import { inputError } from "@devflow/core/errors";

const DAY = /^(\d{4})-?(\d\d)-?(\d\d)(?:[T ](\d\d:\d\d.*))?$/;

/** A day counts whole, in local time: `daysOn` is 1 for the end of a period. */
function timeOf(flag: string, text: string, daysOn: number): number {
  const [, year, month, day, clock] = DAY.exec(text.trim()) ?? [];
  const date = new Date(`${year}-${month}-${day}T00:00`);
  const isReal = date.getDate() === Number(day);
  const time = clock ? Date.parse(`${year}-${month}-${day}T${clock}`) : date.setDate(date.getDate() + daysOn);
  if (isReal && Number.isFinite(time)) return time;
  throw inputError(
    "bad-date",
    `${flag} needs a date such as 2026-03-31, or a time such as 2026-03-31T14:00, not "${text}".`,
  );
}

export function periodOf(flags: { since?: string; until?: string }): { since?: number; until?: number } {
  const since = flags.since === undefined ? undefined : timeOf("--since", flags.since, 0);
  const until = flags.until === undefined ? undefined : timeOf("--until", flags.until, 1);
  if (since !== undefined && until !== undefined && since >= until)
    throw inputError("bad-date", "--since must come before --until.");
  return { since, until };
}
