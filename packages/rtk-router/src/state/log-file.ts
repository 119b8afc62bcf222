import { JsonLog } from "@devflow/core/log";

// State is only ever appended, a short line at a time, so concurrent hook processes need no lock and lose no update.
const FORMAT = { version: 1, private: true };

export const appendEntry = (file: string, entry: object): void => new JsonLog(file, FORMAT).append(entry);

export const readEntries = <Entry extends object>(file: string): Entry[] =>
  new JsonLog<Entry>(file, FORMAT).read().filter(({ version }) => version === FORMAT.version);
