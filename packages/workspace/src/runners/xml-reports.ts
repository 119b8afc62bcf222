import { XMLParser } from "fast-xml-parser";
import type { Entry } from "./report.js";

/** Attributes are strings under `@name`, text is under `#text`, and child elements are always lists. */
type Element = { [name: string]: Element[] | string | undefined };

function parse(xml: string): Element {
  return new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "@",
    alwaysCreateTextNode: true,
    parseTagValue: false,
    htmlEntities: true,
    isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
  }).parse(xml);
}

function textOf(element: Element | undefined, name = "#text"): string | undefined {
  const value = element?.[name];
  return typeof value === "string" && value ? value : undefined;
}

/** The elements with this name, however deep. */
function all(element: Element | undefined, wanted: string): Element[] {
  return Object.entries(element ?? {}).flatMap(([name, children]) => {
    if (!Array.isArray(children)) return [];
    return name === wanted ? children : children.flatMap((child) => all(child, wanted));
  });
}

const lastName = (owner: string): string => owner.replace(/^.*[.\\]/, "");

export function readJunit(xml: string): Entry[] {
  return all(parse(xml), "testcase").map((test) => {
    const [fault] = [...all(test, "failure"), ...all(test, "error")];
    const title = textOf(test, "@name") ?? "";
    // ctest gives a test's name as its class.
    const owner = [textOf(test, "@classname")].find((name) => name !== title);
    const isSkipped = "skipped" in test || textOf(test, "@status") === "disabled";
    const said = textOf(fault, "@message");
    const output = textOf(test, "@status") === "fail" ? textOf(all(test, "system-out")[0]) : undefined;
    return {
      test: {
        file: textOf(test, "@file"),
        owner,
        name: owner ? `${lastName(owner)} > ${title}` : title,
        status: fault ? "failed" : isSkipped ? "skipped" : "passed",
        message: output ?? said ?? textOf(fault),
        trace: textOf(fault),
      },
    };
  });
}

/** Visual Studio's format, which `dotnet test` writes. */
export function readTrx(xml: string): Entry[] {
  const run = parse(xml);
  const owners = new Map(
    all(run, "UnitTest").map((test) => [
      textOf(test, "@id"),
      textOf(all(test, "TestMethod")[0], "@className")?.replace(/,.*/, ""),
    ]),
  );
  return all(run, "UnitTestResult").map((result) => {
    const owner = owners.get(textOf(result, "@testId")) ?? "";
    const title = (textOf(result, "@testName") ?? "").replace(`${owner}.`, "");
    const outcome = textOf(result, "@outcome") ?? "";
    const hasFailed = ["Failed", "Error", "Timeout", "Aborted"].includes(outcome);
    return {
      test: {
        owner,
        name: `${lastName(owner)} > ${title}`,
        status: hasFailed ? "failed" : outcome === "Passed" ? "passed" : "skipped",
        message: textOf(all(result, "Message")[0]),
        trace: textOf(all(result, "StackTrace")[0]),
      },
    };
  });
}
