// Finds credentials in a text with secretlint's recommended rules. They are called directly: its engine keeps a
// profile of every file for ever, and searches that for each new one.
import path from "node:path";
import { isLocalAddress, keysIn } from "../environment/secrets.js";

type Scan = (file: string, content: string) => string[];
type Finding = { range: readonly [number, number] };

/** Too short or too regular to have been issued, as in tests and samples. */
const isMadeUp = (key: string): boolean => !/\d/.test(key) || /(.)\1{7}|example/i.test(key);

async function loadScanner(): Promise<Scan> {
  const { rules } = await import("@secretlint/secretlint-rule-preset-recommend");
  let findings: Finding[] = [];
  const context = { createTranslator: () => () => "", report: (finding: Finding) => findings.push(finding) };
  const scanners = rules.filter(({ meta }) => meta.type === "scanner").map((rule) => rule.create(context as never, {}));
  return (file, content) => {
    findings = [];
    // With any other extension a rule would open the file itself.
    const ext = path.extname(file) === ".json" ? ".json" : "";
    for (const scanner of scanners) scanner.file?.({ content, filePath: file, ext } as never);
    const found = findings.map(({ range }) => content.slice(...range));
    return [
      ...found.filter((text) => !(/^[\w+:]+:\/\//.test(text) && isLocalAddress(text))),
      ...keysIn(content).filter((key) => !isMadeUp(key)),
    ];
  };
}

let scanner: Promise<Scan> | undefined;

/** The keys, tokens and passwords in a file's content. A development database's login does not count. */
export async function secretsInContent(file: string, content: string): Promise<string[]> {
  scanner ??= loadScanner();
  return (await scanner)(file, content);
}
