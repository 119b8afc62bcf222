// The demo's model replies, written in advance. Everything that they ask for really happens.
import type { ReplayConversation, ReplayReply } from "@devflow/agent";
import { builtInRoles } from "@devflow/harness";

type Call = NonNullable<ReplayReply["calls"]>[number];
const call = (name: string, input: object): Call => ({ name, arguments: input });
const turn = (...calls: Call[]): ReplayReply => ({ calls });
const handoff = (outcome: string, summary: string, rest: object = {}): Call =>
  call("handoff", { outcome, summary, ...rest });
const edit = (file_path: string, old_str: string, new_str: string): object => ({ file_path, old_str, new_str });

const criteria = [
  "SAVE10 takes 10% off, and the total stays in whole cents",
  "An unknown coupon gets a 400",
  "Orders without a coupon are unchanged",
];

const COUPONS = `const PERCENT_OFF = new Map([["SAVE10", 10]]);

/** The coupon's discount in percent, or undefined if there is no such coupon. */
export const percentOff = (code) => PERCENT_OFF.get(code);
`;

const TEST_SETUP = `import assert from "node:assert/strict";
import { once } from "node:events";
import test from "node:test";
import { totalOf } from "../src/pricing.js";
import { createApp } from "../src/server.js";

async function post(order) {
  const server = createApp().listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    const url = "http://127.0.0.1:" + server.address().port + "/orders";
    const response = await fetch(url, { method: "POST", body: JSON.stringify(order) });
    return { status: response.status, body: await response.json() };
  } finally {
    server.close().closeAllConnections();
  }
}
`;

/** It reaches every changed line, as the Developer's handoff must, but its price hides the fraction of a cent. */
const DISCOUNT_TEST = `${TEST_SETUP}
const items = [{ cents: 1000, quantity: 1 }];

test("a percentage comes off the total", async () => {
  assert.equal(totalOf(items, 10), 900);
  assert.equal((await post({ items, coupon: "SAVE10" })).body.total, 900);
});
`;

const TESTS = `${TEST_SETUP}
const items = [{ cents: 999, quantity: 1 }];

test("a discount leaves whole cents", () => assert.equal(totalOf(items, 10), 899));
test("SAVE10 is applied", async () => assert.equal((await post({ items, coupon: "SAVE10" })).body.total, 899));
test("an unknown coupon is refused", async () => assert.equal((await post({ items, coupon: "FREE" })).status, 400));
test("no coupon, no discount", async () => assert.equal((await post({ items })).body.total, 999));
`;

const firstDevelopment = [
  turn(
    call("replace_batch", {
      check: true,
      replacements: [
        edit("src/coupons.js", "", COUPONS),
        edit(
          "src/pricing.js",
          "totalOf(items) {\n  return items",
          "totalOf(items, percentOff = 0) {\n  const full = items",
        ),
        edit("src/pricing.js", "quantity, 0);\n", "quantity, 0);\n  return (full * (100 - percentOff)) / 100;\n"),
        edit("src/orders.js", "import { totalOf }", 'import { percentOff } from "./coupons.js";\nimport { totalOf }'),
        edit("src/orders.js", "createOrder({ items })", "createOrder({ items, coupon })"),
        edit(
          "src/orders.js",
          "  return { items, total: totalOf(items) };",
          '  const percent = coupon === undefined ? 0 : percentOff(coupon);\n  if (percent === undefined) throw new BadOrder("Unknown coupon");\n  return { items, total: totalOf(items, percent) };',
        ),
        edit("test/discount.test.js", "", DISCOUNT_TEST),
        edit("src/server.js", "const { items } =", "const { items, coupon } ="),
        edit("src/server.js", "createOrder({ items })", "createOrder({ items, coupon })"),
      ],
    }),
  ),
  turn(
    call("write_artifact", {
      name: "api.md",
      content:
        "## POST /orders\nRequest: items, and optionally coupon.\nResponses: 201 the order; 400 Unknown coupon.\n",
    }),
    handoff("done", "POST /orders accepts a coupon, and totalOf applies its discount.", { artifacts: ["api.md"] }),
  ),
];

const fix = [
  turn(
    call("replace_batch", {
      replacements: [
        edit(
          "src/pricing.js",
          "return (full * (100 - percentOff)) / 100",
          "return Math.round((full * (100 - percentOff)) / 100)",
        ),
      ],
    }),
    handoff("done", "A discounted total is rounded to whole cents."),
  ),
];

const firstReview = [
  turn(
    handoff("defects", "The coupon path is right, but a discount can leave a fraction of a cent.", {
      findings: [
        {
          blocking: true,
          file: "src/pricing.js",
          line: 3,
          problem: "999 cents with SAVE10 totals 899.1; amounts must be whole cents.",
        },
      ],
    }),
  ),
];

const SCRIPT: Partial<Record<string, (opening: string) => ReplayReply[]>> = {
  scope: () => [
    turn(handoff("done", "Orders accept one optional coupon, SAVE10. Managing coupons is out of scope.", { criteria })),
  ],
  architect: () => [
    turn(call("read", { targets: ["src/orders.js", "src/server.js"] })),
    turn(
      handoff("done", "Look the coupon up in createOrder and pass its percentage to totalOf.", {
        decisions: ["An unknown coupon throws BadOrder, which the server already turns into a 400."],
        codeMap: {
          symbols: [{ file: "src/pricing.js", symbol: "totalOf" }],
          callChains: ["createApp -> createOrder -> totalOf"],
        },
        plan: {
          criteria,
          tasks: [
            {
              task: "Add the coupon table and apply its discount",
              files: ["src/coupons.js", "src/pricing.js#totalOf"],
            },
            {
              task: "Take the coupon from the request and validate it",
              files: ["src/orders.js#createOrder", "src/server.js#createApp"],
            },
          ],
        },
      }),
    ),
  ],
  developer: (opening) => (opening.includes("Findings:") ? fix : firstDevelopment),
  reviewer(opening): ReplayReply[] {
    if (!opening.includes("has been reviewed")) return firstReview;
    return [
      turn(
        handoff(
          "approved",
          opening.includes("coupons.test.js")
            ? "The change is correct, and its tests cover each criterion."
            : "The total is now rounded.",
        ),
      ),
    ];
  },
  tester: () => [
    turn(call("replace_batch", { check: true, replacements: [edit("test/coupons.test.js", "", TESTS)] })),
    turn(
      handoff("passed", "One unit test and three tests over HTTP pass.", {
        evidence: [
          '"SAVE10 is applied" and "a discount leaves whole cents"',
          '"an unknown coupon is refused"',
          '"no coupon, no discount"',
        ],
      }),
    ),
  ],
  knowledge: () => [
    turn(
      handoff("done", "Recorded where totals are rounded.", {
        notes: [
          {
            name: "rounding",
            paths: ["src/pricing.js"],
            symbols: ["totalOf"],
            text: "Percentages yield fractions of a cent. Round once, on the order's total.",
          },
        ],
      }),
    ),
  ],
};

export function demoReplies({
  system,
  opening,
}: Pick<ReplayConversation, "system" | "opening">): ReplayReply[] | undefined {
  const role = builtInRoles.find(({ prompt }) => system.startsWith(prompt))?.name;
  return role === undefined ? undefined : SCRIPT[role]?.(opening);
}
