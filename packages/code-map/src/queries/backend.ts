import type { Backend, Hit, SymbolQuery } from "../common/types.js";
import { hitAt, type Snapshot } from "../files/snapshot.js";
import { excerpt } from "../files/source.js";

/** A backend's answer, checked against the files as they are now. Undefined when the map must answer by itself. */
export async function askBackend(
  snapshot: Snapshot,
  backend: Backend | undefined,
  question: "definition" | "callers" | "callees",
  query: SymbolQuery,
): Promise<Hit[] | undefined> {
  try {
    const places = await backend?.[question]?.(query, snapshot.root);
    if (!places) return undefined;
    const hits: Hit[] = [];
    for (const { file, line } of places) {
      const source = snapshot.source(file);
      const text = source?.lines[line - 1];
      if (!source || text === undefined) continue;
      const parsed = await snapshot.parsed(source.file);
      hits.push(
        parsed ? hitAt(parsed, line, query.name) : { file: source.file, line, text: excerpt(text, query.name) },
      );
    }
    return hits;
  } catch {
    // A backend only speeds up or sharpens what the map can do alone.
    return undefined;
  }
}
