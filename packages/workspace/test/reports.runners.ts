// Real test runners that the default suite does not install. `npm run test:runners` does.
import { existsSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import which from "which";
import { prepared } from "./fixture.js";
import { checked, describeProject, expectReport } from "./runner-cases.js";

const modules = path.resolve(import.meta.dirname, "../../../.tools/runners/node_modules");
const withPackages = test.skipIf(!existsSync(modules));
const having = (program) => test.skipIf(!which.sync(program, { nothrow: true }));
const NODE_TEST = 'const { describe, it } = require("node:test");';

withPackages.each([
  ["cross-env NODE_OPTIONS=--no-warnings jest --bail -i", ""],
  ["jest --maxWorkers=2 test/", ""],
  ["nyc mocha --bail", ""],
  ["mocha --no-warnings --parallel -R dot", ""],
  ["c8 tsx --test test/*.js", NODE_TEST],
])("%s", (script, head) => {
  const project = describeProject("run-s unit", head, { unit: script });
  return expectReport({
    ...project,
    ...(script.includes("parallel") && { broken: undefined, loaded: undefined }),
    modules,
  });
});

withPackages.each(["jest -i", "mocha"])("tests under %s see none of our arguments", async (script) => {
  const own = script.split(" ").slice(1);
  const files = {
    "package.json": JSON.stringify({ scripts: { test: script } }),
    "test/a.test.js": `it("parses", () => require("assert").equal(process.argv.slice(2).join(), "${own}"));`,
  };
  const { statuses } = await (await checked(files, { modules })).run("npm test");
  expect(statuses).toEqual({ "test/a.test.js > parses": "passed" });
});

const oldModules = path.resolve(modules, "../../old-runners/node_modules");
test.skipIf(!existsSync(oldModules))("mocha 3", () =>
  expectReport({ ...describeProject("mocha --bail"), broken: undefined, modules: oldModules }),
);

const flatProject = (script, head, tests) => ({
  ...describeProject(script),
  files: {
    ...describeProject(script).files,
    "test/a.test.js": `${head}\n${tests[0]}`,
    "test/b.test.js": `${head}\nrequire("../sum.js");\n${tests[1]}`,
  },
  tests: { "test/a.test.js > old": "failed", "test/b.test.js > adds": "passed", "test/b.test.js > later": "skipped" },
  modules,
});

withPackages("ava", () =>
  expectReport({
    hasNoTrace: true,
    ...flatProject("ava --fail-fast", 'const test = require("ava");', [
      'test("old", (t) => t.is(1, 2, "wrong total"));',
      'test("adds", (t) => t.pass()); test.skip("later", () => {});',
    ]),
  }),
);

withPackages("tap", () =>
  expectReport(
    flatProject("tap --bail --disable-coverage --allow-empty-coverage", 'const t = require("tap");', [
      't.test("old", async (t) => t.equal(1, 2, "wrong total"));',
      't.test("adds", async (t) => t.pass()); t.skip("later", () => {});',
    ]),
  ),
);

withPackages("Playwright", () =>
  expectReport(
    flatProject("playwright test -x", 'const { test, expect } = require("@playwright/test");', [
      'test("old", () => expect(1, "wrong total").toBe(2));',
      'test("adds", () => {}); test.skip("later", () => {});',
    ]),
  ),
);

having("pytest")("pytest, behind make", () =>
  expectReport({
    command: "make test",
    files: {
      Makefile: "test:\n\tPYTHONPATH=. pytest -x\n",
      "calc.py": "",
      "tests/test_a.py": 'def test_old(): assert 1 == 2, "wrong total"',
      "tests/test_b.py":
        'import calc, pytest\nclass TestSum:\n  @pytest.mark.parametrize("n", [1])\n  def test_adds(self, n): pass\ndef test_later(): pytest.skip()',
    },
    tests: {
      "tests/test_a.py > test_old": "failed",
      "tests/test_b.py > TestSum > test_adds[1]": "passed",
      "tests/test_b.py > test_later": "skipped",
    },
    only: "tests/test_b.py",
    broken: { "tests/test_a.py": "import gone" },
    loaded: "calc.py",
  }),
);

having("go")("go", () =>
  expectReport({
    command: "go test -failfast ./...",
    files: {
      "go.mod": "module shop\ngo 1.19\n",
      "a/a_test.go":
        'package a\nimport "testing"\nfunc TestOld(t *testing.T) { t.Error("wrong total") }\nfunc TestNext(t *testing.T) {}',
      "b/b_test.go":
        'package b\nimport "testing"\nfunc TestSum(t *testing.T) { t.Run("later", func(t *testing.T) { t.Skip() }) }',
    },
    tests: {
      "a/a_test.go > TestOld": "failed",
      "a/a_test.go > TestNext": "passed",
      "b/b_test.go > TestSum": "passed",
      "b/b_test.go > TestSum/later": "skipped",
    },
    only: "b/b_test.go",
    broken: { "a/a_test.go": "package a\nvar n = gone()" },
  }),
);

having("cargo")("cargo", () =>
  expectReport({
    command: "cargo test",
    files: {
      "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/lib.rs": "/// ```\n/// assert!(true);\n/// ```\npub mod tax;",
      "src/tax.rs": '#[cfg(test)] mod tests { #[test] fn old() { panic!("wrong total") } }',
      "tests/sum.rs": "#[test] fn adds() {}\n#[test] #[ignore] fn later() {}",
    },
    tests: {
      "src/tax.rs > tax::tests::old": "failed",
      "tests/sum.rs > adds": "passed",
      "tests/sum.rs > later": "skipped",
    },
    broken: { "tests/sum.rs": "#[test] fn adds() { gone() }" },
  }),
);

having("cargo")("a test that only names a new function is not helped by an example that calls it", async () => {
  const lib = "pub fn one() -> i32 {\n    1\n}\n";
  const { prove } = await prepared({
    "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n',
    ".gitignore": "Cargo.lock\ntarget\n",
    "src/lib.rs": lib,
  });
  const { proof } = await prove({
    "src/lib.rs": `${lib}\n/// \`\`\`\n/// a::two();\n/// \`\`\`\npub fn two() -> i32 {\n    2\n}\n`,
    "tests/two.rs": "#[test]\nfn two() {\n    assert_eq!(std::mem::size_of_val(&a::two), 0);\n}\n",
  });
  expect(proof.level).toBe("checked");
});

having("cargo")("a new Rust test that is ignored, or never compiled, leaves a change unverified", async () => {
  const lib = (value, attribute) =>
    `pub fn one() -> i32 {\n    ${value}\n}\n\n#[cfg(test)]\nmod tests {\n${attribute ? `    #[test]\n    ${attribute}\n    fn two() {\n        assert_eq!(super::one(), 2);\n    }\n\n` : ""}    #[test]\n    fn one() {\n        assert_eq!(super::one(), 1);\n    }\n}\n`;
  const { prove } = await prepared({
    "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n',
    ".gitignore": "Cargo.lock\ntarget\n",
    "src/lib.rs": lib("1"),
  });
  for (const attribute of ["#[ignore]", "#[cfg(any())]"])
    expect((await prove({ "src/lib.rs": lib("2 - 1", attribute) })).proof.reason).toMatch(
      /^A new test never ran: .*two\.$/,
    );
});

const java = (name, body) => `package shop;\nimport org.junit.*;\npublic class ${name} { ${body} }`;
const JAVA = {
  files: {
    "src/test/java/shop/TaxTest.java": java("TaxTest", '@Test public void old() { Assert.fail("wrong total"); }'),
    "src/test/java/shop/SumTest.java": java(
      "SumTest",
      "@Test public void adds() {} @Ignore @Test public void later() {}",
    ),
  },
  tests: {
    "src/test/java/shop/TaxTest.java > TaxTest > old": "failed",
    "src/test/java/shop/SumTest.java > SumTest > adds": "passed",
    "src/test/java/shop/SumTest.java > SumTest > later": "skipped",
  },
  broken: { "src/test/java/shop/TaxTest.java": java("TaxTest", "Gone gone;") },
};
// Debian's packages fill this repository, so nothing is downloaded.
const DEBIAN_REPOSITORY = "/usr/share/maven-repo";
const plugin = (name, version) =>
  `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version></plugin>`;

test.skipIf(!existsSync(`${DEBIAN_REPOSITORY}/org/apache/maven/plugins/maven-surefire-plugin/2.22.3`))("Maven", () =>
  expectReport({
    ...JAVA,
    command: `mvn -B -o -Dmaven.repo.local=${DEBIAN_REPOSITORY} test`,
    files: {
      ...JAVA.files,
      "pom.xml": `<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>
        <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version></dependency></dependencies>
        <build><plugins>${plugin("resources", "3.3.0")}${plugin("compiler", "3.10.1")}${plugin("surefire", "2.22.3")}</plugins></build></project>`,
    },
  }),
);

having("gradle")("Gradle", () =>
  expectReport({
    ...JAVA,
    command: "gradle --offline --no-daemon -g build/home test",
    env: { LC_ALL: "C.UTF-8" },
    files: {
      ...JAVA.files,
      "build.gradle": `apply plugin: "java"
        sourceSets.test.compileClasspath += files("/usr/share/java/junit4.jar", "/usr/share/java/hamcrest.jar")
        sourceSets.test.runtimeClasspath += sourceSets.test.compileClasspath`,
    },
  }),
);

having("rspec")("RSpec", () =>
  expectReport({
    command: "rspec --fail-fast",
    files: {
      "lib/sum.rb": "",
      "spec/a_spec.rb": 'RSpec.describe("tax") { it("old") { raise "wrong total" } }',
      "spec/b_spec.rb": 'require "sum"\nRSpec.describe("sum") { it("adds") {}; xit("later") {} }',
    },
    tests: {
      "spec/a_spec.rb > tax > old": "failed",
      "spec/b_spec.rb > sum > adds": "passed",
      "spec/b_spec.rb > sum > later": "skipped",
    },
    broken: { "spec/a_spec.rb": 'require "gone"' },
    loaded: "lib/sum.rb",
  }),
);

having("rake")("minitest", () =>
  expectReport({
    command: "rake test",
    // vitest sets this, and rake reads it.
    env: { TEST: undefined },
    broken: { "test/a_test.rb": 'require "minitest/autorun"\nGone.new' },
    files: {
      Rakefile: 'require "rake/testtask"\nRake::TestTask.new { |task| task.pattern = "test/*_test.rb" }',
      "test/a_test.rb": `require "minitest/autorun"
        class A < Minitest::Test; def test_old = flunk("wrong total"); def test_later = skip; end
        describe("sum") { it("adds") {} }`,
    },
    tests: {
      "test/a_test.rb > A > test_old": "failed",
      "test/a_test.rb > A > test_later": "skipped",
      "test/a_test.rb > sum > adds": "passed",
    },
  }),
);

having("phpunit")("PHPUnit", () =>
  expectReport({
    command: "phpunit --stop-on-failure tests",
    files: {
      "tests/TaxTest.php": `<?php class TaxTest extends PHPUnit\\Framework\\TestCase {
        function testOld() { $this->fail("wrong total"); }
        function testAdds() { $this->assertTrue(true); }
        function testLater() { $this->markTestSkipped(); } }`,
    },
    tests: {
      "tests/TaxTest.php > TaxTest > testOld": "failed",
      "tests/TaxTest.php > TaxTest > testAdds": "passed",
      "tests/TaxTest.php > TaxTest > testLater": "skipped",
    },
  }),
);

having("ctest")("ctest", () =>
  expectReport({
    hasNoTrace: true,
    command: "cmake -B build && ctest --test-dir build --stop-on-failure",
    files: {
      "CMakeLists.txt": `cmake_minimum_required(VERSION 3.21)\nproject(a NONE)\nenable_testing()
        add_test(old sh -c "echo wrong total && false")\nadd_test(adds true)\nadd_test(later true)
        set_tests_properties(later PROPERTIES DISABLED ON)`,
    },
    tests: { old: "failed", adds: "passed", later: "skipped" },
  }),
);
