import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { devicePolicies } from "../src/host-rules/device-policy.js";

// The programs' answers are stand-ins: neither system is at hand.
vi.mock("node:child_process", () => ({ spawnSync: vi.fn() }));
vi.mock("node:fs", () => ({ existsSync: vi.fn() }));

const RULES = { permissions: { deny: ["Read(./a b)"] } };
const found = (platform) => devicePolicies(platform).map(({ json }) => JSON.parse(json));

test("rules in the registry are read, and a missing key means none", () => {
  const stdout = `\r\nHKEY_LOCAL_MACHINE\\SOFTWARE\r\n    Settings    REG_SZ    ${JSON.stringify(RULES)}\r\n\r\n`;
  spawnSync.mockReturnValueOnce({ status: 0, stdout }).mockReturnValueOnce({ status: 1, stdout: "" });
  expect(found("win32")).toEqual([RULES]);
});

test("rules in a profile are read, and one that cannot be converted refuses", () => {
  existsSync.mockImplementation((file) => file === "/Library/Managed Preferences/com.anthropic.claudecode.plist");
  spawnSync.mockReturnValueOnce({ status: 0, stdout: JSON.stringify(RULES) }).mockReturnValueOnce({ status: 1 });
  expect(found("darwin")).toEqual([RULES]);
  expect(() => found("darwin")).toThrow("Cannot read");
});
