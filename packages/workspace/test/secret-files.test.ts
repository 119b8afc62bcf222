import { generateKeyPairSync } from "node:crypto";
import { appendFileSync, truncateSync } from "node:fs";
import path from "node:path";
import { git, scratchDir, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { expect, test } from "vitest";
import { childEnv, createRedactor, isSecretPath } from "../src/environment/secrets.js";
import { createClone } from "../src/git/clone.js";
import { hiddenFromTools } from "../src/sandbox/hidden-paths.js";
import { secretsOutsideGit } from "../src/secret-files/find.js";
import { includeUncommitted } from "../src/setup/uncommitted.js";

const PEM = generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ type: "pkcs8", format: "pem" });
const TOKEN = ["ghp", "Zq81LmN0pRs7TuV2wXy3AbC4dEf5GhI6jKl9"].join("_");
const SLACK = ["xoxb", "4821", "9917", "Zq81LmN0pRs7TuV2"].join("-");

test("secrets are known by their whole path, and their neighbours are not", () => {
  const secret = `secrets/db.txt a/.secrets/b/c prod.env .ENV api/.env.local id_ed25519 ops/.ssh/deploy .aws/credentials
    terraform.tfstate.backup x.auto.tfvars.json gcp-service-account.json app.jks .pgpass .kube/config .my.cnf
    api/local.settings.json .env_prod .history/.env_20270101 env.bak env.local .envs/.local/.django`;
  const plain = `.env.example id_rsa.pub src/secrets/manager.ts env.d.ts src/environment.json keyboard.json
    docs/secrets.md k8s/serviceaccount.yaml monkey env bin/env .env3/bin/python notes.txt.bak data_2027.json
    .env.example.bak.md secrets.py.bak`;
  expect(secret.split(/\s+/).filter((name) => !isSecretPath(name))).toEqual([]);
  expect(plain.split(/\s+/).filter(isSecretPath)).toEqual([]);
});

test("a copy of a secret is one too, whatever made it", () => {
  const marks = ["X~", "#X#", ".X.swp", "X.bak", "X.orig.old", "X copy", "X copy 2", "X (1)", "X.~2~", "Copy of X"];
  const copies = [".env", "id_rsa", "secrets.json", "tls.key", ".pgpass"].flatMap((name) =>
    marks.map((mark) => `api/${mark.replace("X", name)}`),
  );
  copies.push("secrets copy.json", "secrets.bak.json", ".history/secrets_20270101120000.json");
  expect(copies.filter((name) => !isSecretPath(name))).toEqual([]);
});

test("a password is known by its setting, in a file of any name but code, test data and a local database's", async () => {
  const hidden = {
    "app.ini": "[client]\r\npassword = x7Kp2!mQv9Lw4\r\n",
    "conf.json": '{\n  "Db": "Server=tcp:db.shop.io,1433;User Id=sa;Password=x7Kp2mQv9Lw4;"\n}',
    "notes.txt": "export SHOP_API_KEY='x7Kp2mQv9Lw4'\n",
    "values.yml": "db:\n  adminPassword: x7Kp2mQv9Lw4\n",
  };
  const plain = {
    "dev.json": '"Server=localhost;Password=x7Kp2mQv9Lw4"',
    "ci.yml": "password: $DB_2024_01\nsecret: changeme2024\nCACHE_KEY: x7Kp2mQv9Lw4\n",
    "login.py": 'password = "x7Kp2mQv9Lw4"\n',
    "fixtures/user.yml": "password: x7Kp2mQv9Lw4\n",
  };
  expect((await secretsOutsideGit(scratchDir({ ...hidden, ...plain }))).sort()).toEqual(Object.keys(hidden));
});

test("uncommitted secrets stay out of a clone, by path or content, unless they are staged", async () => {
  const source = scratchRepo({ ".env": "KEY=\n", "app.yml": "a: 1\n", "old.txt": `${TOKEN}\n`, "b.key": "same" });
  const left = { ".env": "KEY=1\n", "app.yml": `a: ${SLACK}\n`, "ops/deploy": PEM, "secrets/db.txt": "x" };
  const taken = { "old.txt": `${TOKEN}\nmore\n`, "db.js": "postgres://app:Zq81LmN0@localhost/app", "test.pem": PEM };
  writeFiles(source, { ...left, ...taken, "b.key": "same" });
  git(source, "add", "test.pem");
  const [dir, commit] = [path.join(scratchDir(), "clone"), git(source, "rev-parse", "HEAD")];
  await createClone(source, dir, commit);
  expect((await includeUncommitted(source, dir, commit)).sort()).toEqual(Object.keys(left));
  expect(git(dir, "diff", "--name-only", commit, "HEAD").split("\n")).toEqual(Object.keys(taken).sort());
});

test("secrets outside git are hidden at any depth, and installed packages are not searched", async () => {
  const dir = scratchRepo({ ".gitignore": "deploy/\ndist/\nnode_modules/\nsecrets/\n", "test/fixture.pem": PEM });
  const hidden = { ".git/git-crypt/keys/default": "k", "deploy/eu/.env": "a", "deploy/notes": PEM, "dist/a.key": "k" };
  writeFiles(dir, { ...hidden, "secrets/a.js": "", "todo.txt": TOKEN, "deploy/a.sh": "", "node_modules/a/ca.pem": "" });
  const found = async () => (await hiddenFromTools({}, dir)).map((file) => path.relative(dir, file)).sort();
  const expected = [".git/git-crypt", "deploy/eu/.env", "deploy/notes", "dist/a.key", "secrets"];
  expect(await found()).toEqual([...expected, "todo.txt"]);
  writeFiles(dir, { "todo.txt": "nothing" });
  expect(await found()).toEqual(expected);
});

test("keys are hidden in UTF-16, in connection strings and in a tracked file that gained one", async () => {
  const random = "Zq81LmN0pRs7TuV2wXy3AbC4dEf5GhI6jKl9Mn0pQr";
  const dir = scratchRepo({ ".npmrc": "", "app.json": "{}", "old.txt": `${TOKEN}\n` });
  const hidden = {
    ".npmrc": `//registry.example.com/:_authToken=npm_${random}\n`,
    "app.json": JSON.stringify({ token: TOKEN }),
    "azure.json": `"AccountName=shop;AccountKey=${random}=="`,
    "pay.js": ["sk", "live", random].join("_"),
    "wide.txt": Buffer.from(`\ufeff${TOKEN}\r\n`, "utf16le"),
  };
  writeFiles(dir, { ...hidden, "old.txt": `${TOKEN}\nmore\n`, "page.js": ["pk", "live", random].join("_") });
  expect((await hiddenFromTools({}, dir)).map((file) => path.relative(dir, file)).sort()).toEqual(Object.keys(hidden));
});

test("no size, number or kind of file keeps a secret from being found", async () => {
  const web = ["AIza", "Zq81LmN0pRs7TuV2wXy3AbC4dEf5GhI6jKl"].join("");
  const dir = scratchRepo({ ".gitignore": "data/\ndist/\nvendor/\n*.log\n", "app.js": web });
  const hidden = {
    "data/across-pieces.txt": `${" ".repeat(2 ** 20 - 100)}${PEM}`,
    "data/app.db": `SQLite\0\0${TOKEN}\0`,
    "data/wide.txt": Buffer.from(`\ufeff${" ".repeat(2 ** 20)}${TOKEN}`, "utf16le"),
    "data/z/z/last.txt": TOKEN,
    "debug.log": SLACK,
    "dist/config.js": TOKEN,
  };
  const many = Array.from({ length: 5100 }, (_, at) => [`data/${at}.txt`, "plain"]);
  writeFiles(dir, { ...Object.fromEntries(many), ...hidden, "dist/app.js": web, "vendor/a/fixture.go": PEM });
  expect((await secretsOutsideGit(dir)).sort()).toEqual(Object.keys(hidden));
});

test("a large file counts as a secret until it has been searched", async () => {
  const dir = scratchRepo({ a: "" });
  writeFiles(dir, { "clean.bin": "", "dump.sql": "" });
  for (const name of ["clean.bin", "dump.sql"]) truncateSync(path.join(dir, name), 33 * 2 ** 20);
  appendFileSync(path.join(dir, "dump.sql"), `\n${TOKEN}\n`);
  expect((await secretsOutsideGit(dir, 0)).sort()).toEqual(["clean.bin", "dump.sql"]);
  expect(await secretsOutsideGit(dir, 60_000)).toEqual(["dump.sql"]);
});

test("the first look lets through a sample for each of secretlint's rules", async () => {
  const random = (length) => "Zq81LmN0pRs7TuV2wXy3AbC4dEf5GhI6jKl9".repeat(4).slice(0, length);
  const samples = {
    "1password": `ops_${btoa(`{"email":"a@b.io","secretKey":"${random(100)}"}`)}`,
    anthropic: `sk-ant-api03-${random(93)}AA`,
    aws: `aws_secret_access_key = ${random(40)}`,
    basicauth: `https://deploy:${random(12)}@git.shop.io`,
    "database-connection-string": `mongodb+srv://app:${random(12)}@db.shop.io/app`,
    gcp: JSON.stringify({ private_key_id: "1", private_key: PEM }),
    github: TOKEN,
    linear: `lin_api_${random(40)}`,
    npm: `npm_${random(36)}`,
    openai: `sk-${random(20)}T3BlbkFJ${random(20)}`,
    privatekey: PEM,
    sendgrid: `SG.${random(22)}.${random(43)}`,
    shopify: `shpat_${random(32)}`,
    slack: `https://hooks.slack.com/services/T0${random(7)}/B0${random(7)}/${random(24)}`,
  };
  const ids = rules.map(({ meta }) => meta.id.split("rule-")[1]).filter((id) => id !== "filter-comments");
  expect(ids.sort()).toEqual(Object.keys(samples));
  const dir = scratchDir(samples);
  expect((await secretsOutsideGit(dir)).sort()).toEqual(ids);
});

test.each([
  ["AUTH_URL", "http://localhost:3000"],
  ["AUTH_ISSUER", "https://login.shop.io/realms/customers"],
  ["TOKEN_ENDPOINT", "https://login.shop.io/oauth2/token"],
  ["WEBHOOK_URL", "http://localhost:4000/hooks/orders"],
  ["AUTH_COOKIE_NAME", "shop_session"],
  ["JWT_EXPIRES_IN", "86400000"],
  ["SSH_KEY", "~/.ssh/deploy"],
  ["DATABASE_URL", "postgres://postgres:postgres@localhost/shop"],
])("the value of %s is harmless", (name, value) => {
  expect(createRedactor({ [name]: value })(`a ${value} b`)).toBe(`a ${value} b`);
});

test.each([
  ["AUTH_URL", "https://login.shop.io/?token=SECRET"],
  ["AUTH_URL", "http://admin:SECRET@localhost:3000"],
  ["SENTRY_DSN", "https://SECRET@o1.ingest.shop.io/7"],
  ["SLACK_WEBHOOK", "https://hooks.shop.io/T1/SECRET"],
  ["CACHE", "redis://:SECRET@cache.shop.io"],
  ["CONN", "Server=db.shop.io;User Id=sa;Password=SECRET;"],
  ["PG", "host=db.shop.io password='SECRET'"],
  ["JDBC", "jdbc:postgresql://db.shop.io/app?user=a&password=SECRET"],
  ["SESSION_SECRET", "SECRET"],
  ["MAX_API_TOKEN", "SECRET"],
])("the secret in %s=%s is hidden", (name, shape) => {
  const value = shape.replace("SECRET", "Zq81LmN0pRs7");
  expect(createRedactor({ [name]: value })(`a ${value} b`)).not.toContain("Zq81LmN0pRs7");
  expect(childEnv({ [name]: value })).toEqual({});
});

test("a key that was cut short is hidden, and the plain words of another secret are not", () => {
  const redact = createRedactor({ A_TOKEN: TOKEN, B_SECRET: "insecure-change-me-in-2025-0123456789abcdef" });
  for (let cut = 1; cut <= TOKEN.length - 20; cut++)
    expect(redact(`"${TOKEN.slice(0, -cut)}… …${TOKEN.slice(cut)}"`)).toBe('"[redacted]… …[redacted]"');
  const code = 'insecure-change-me-in-2025 = "0123456789abcdef"';
  expect(redact(code)).toBe(code);
});
