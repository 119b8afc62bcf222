import { type Commands, type Ecosystem, type Folder, NO_COMMANDS } from "./ecosystem.js";

const LOAD_TESTS = `ruby -Ilib -Itest -e 'Dir["test/**/{test_*,*_test}.rb"].sort.each { |file| require "./#{file}" }'`;

function detect({ files }: Folder): Commands {
  const has = (pattern: RegExp): boolean => files.some((name) => pattern.test(name));
  const bundled = files.includes("Gemfile") ? "bundle exec " : "";
  const minitest = files.includes("bin/rails")
    ? "bin/rails test"
    : bundled + (has(/^Rakefile$/) ? "rake test" : LOAD_TESTS);
  const checks = [
    ...(has(/^spec\/.*_spec\.rb$/) ? [`${bundled}rspec`] : []),
    ...(has(/^test\/(.*\/)?(test_[^/]*|[^/]*_test)\.rb$/) ? [minitest] : []),
  ];
  if (checks.length === 0) return NO_COMMANDS;
  const install = "bundle check || (bundle config set --local path vendor/bundle && bundle install)";
  return { setup: bundled ? [install] : [], checks };
}

export const ruby: Ecosystem = {
  name: "ruby",
  manifests: /^(Gemfile|Rakefile)$|\.gemspec$/,
  sources: /\.(rb|erb|rake)$/,
  detect,
  dependenciesIn: (name, text) => (/^Gemfile(\.lock)?$/.test(name) ? text : undefined),
  reinstall: ({ files }) => [`${files.includes("Gemfile.lock") ? "BUNDLE_FROZEN=true " : ""}bundle install --local`],
};
