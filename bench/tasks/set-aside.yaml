# Tasks for `devflow bench`, from public commits. DevFlow is never tuned on these.
# The requirements are model-written. They need Node 22, Go, GNU sed, and Python with pytest 8, duckdb, pandas, pytz
# and python-dateutil installed.
# Set-up leaves out tests that are slow or need a submodule, renames examples that go vet refuses, and installs
# packages only from npm. Checks also skip tests that read a private field.

- name: tomlkit-table-over-dotted-key
  repo: https://github.com/python-poetry/tomlkit
  base: 86f45625bf67b5ae875fec8ced6d9032aef886e1
  setup: rm tests/test_toml_tests.py
  requirement:
    'Assigning a dict over an existing key corrupts my file. I parse "fruit.apple = true\n", set doc["fruit"] =
    {"a": 1}, and expect "[fruit]\na = 1\n", but what is written has "fruit" in it twice. Worse, with "a.b = 1\nc.d =
    2\n" and doc["a"] = {"x": 9}, c ends up inside a when I read the file back. I expect "c.d = 2\n\n[a]\nx = 9\n". It
    also happens with an empty dict, and when the key I replace was a plain "x = 1". Please fix it.'
  tests:
    from: ee4eedbacc8eb72872af050996c7396ecce190b9
    paths:
      - tests/*.py
  check: python3 -m pytest -q --ignore=tests/test_toml_tests.py

- name: chi-missing-routes
  repo: https://github.com/go-chi/chi
  base: bc02284e9db220c644912320fe1db6bc9b4a087c
  setup: rm middleware/throttle_test.go
  requirement: We generate our API docs with chi.Walk, and an endpoint is missing from them although it serves requests
    fine. With r.Route("/bar", ...) holding a Get("/{id}", h), followed by r.Get("/bar", h), Walk reports GET /bar/{id}
    but never GET /bar. Routes() doesn't have it either; I expect a "/bar" entry with just my GET handler. Please fix
    it, without listing anything that I didn't register, and without changing what is reported for ordinary subrouters
    or their middlewares.
  tests:
    from: 29164f023bf9319e74d5961a21a712653bb98c83
    paths:
      - "*_test.go"
  check: go test -skip Throttle ./...

- name: commander-help-groups
  repo: https://github.com/tj/commander.js
  base: 00af6030686912a9101f18974d7d0189c42e2f3e
  setup: "npm ci --ignore-scripts && npm pkg set scripts.test=jest && sed -i 's/collectCoverage: true/collectCoverage:
    false/' jest.config.js"
  requirement: >-
    Our help has grown too long to scan. Let me put options and subcommands under headings of my own.


    - `.helpGroup('Heading:')` on an Option or a subcommand lists it under that heading, printed as given, instead of
    "Options:" or "Commands:".

    - `.optionsGroup(heading)` and `.commandsGroup(heading)` on a command set the heading for whatever is added after
    them, .version() included. An item's own helpGroup wins. All of these can be chained.

    - The built-in help option and help command stay where they are, unless I call .helpOption() or .helpCommand() with
    a name or with true while a group is set.

    - .helpOption(true) brings the help option back after .helpOption(false), and keeps one that I customised.

    - Groups come in the order in which they were first used, with a blank line between them. sortOptions and
    sortSubcommands sort only within a group. A group with nothing visible is left out.

    - Describe it in the Readme.
  tests:
    from: c324ea3d70e00d8cff6d14edde4366af1ed3b7c3
    paths:
      - tests
  check: npx jest

- name: expr-bytes-literals
  repo: https://github.com/expr-lang/expr
  base: de0da09604e38f105e7ba37c95627368695d19e6
  setup: rm -r test/gen test/issues
  requirement: 'Add bytes literals, so that I can write data == b"test" when data is a []byte. A b or B right before a
    single- or double-quoted string gives a []byte, for the type checker too, and b"" is empty but not nil. The simple
    escapes work as in strings, \xff and octal \377 mean that one byte, and other characters are stored as UTF-8. \u and
    \U are refused with the lexer error "unable to unescape string", pointing at the closing quote. Our tooling reads
    tokens and the AST: it needs a token kind Bytes whose Value is the decoded bytes, and an ast.BytesNode with a Value
    []byte. Add it to the language definition.'
  tests:
    from: 02f92c2a78e45571ed71e27246beaec95a19fe42
    paths:
      - "*_test.go"
  check: go test $(go list -e ./... | grep -vE 'test/(gen|issues)|internal/')

- name: expr-offset-locations
  repo: https://github.com/expr-lang/expr
  base: 6cf0edb662c172f835d09cf93f7e2977bda52a6b
  setup: rm -r test/gen && sed -i -E 's/^func
    Example(Operator_Decimal|WithTimezone|GetUnifiedDiffCode|GetContextDiffCode)\(/func Example_of\1(/' expr_test.go
    internal/difflib/difflib_test.go
  requirement: >-
    Our editor needs to underline whole tokens, so make locations ranges instead of a line and a column, everywhere.


    - file.Location becomes From and To: offsets in runes from the start of the source, with To exclusive. The EOF token
    has the range of the source's last character.

    - file.Source becomes a plain []rune, passed by value, with String() in place of Content() and no JSON methods of
    its own. NewSource and Snippet stay.

    - file.Error keeps Line and Column as fields of its own, worked out when it is bound to the source. Its JSON has the
    keys from, to, line, column, message, snippet and prev, in that order.

    - Lexer errors point one column too far today. They should point at the last character read: 0b15 is a bad number at
    (1:4), not (1:5). An unterminated literal still points just past the end, and all other messages and positions stay
    as they are.

    - Garbage, such as control characters and an unclosed quote, must still give an error and never a panic.
  tests:
    from: 1659c2350421c350c6aac17042dfe54d47c78c35
    paths:
      - "*_test.go"
      - testdata
  check: go test -vet=off $(go list -e ./... | grep -vE 'test/gen|internal/')

- name: sqlglot-executor-subqueries
  repo: https://github.com/tobymao/sqlglot
  base: b4c9ad5abcdc8cb76be72876b30881a46077a6c4
  setup: sed -i -E 's/^    def test_(\w*tpc(h|ds)\w*|max_nodes)\(/    @unittest.skip("slow")\n&/' tests/test_executor.py
    tests/test_optimizer.py tests/test_parser.py
  requirement: >-
    sqlglot.executor.execute() fails on any subquery that the optimizer doesn't turn into a join, for example SELECT a
    FROM x WHERE NOT EXISTS (SELECT 1 FROM y WHERE b = x.a OR b = 3). Make these run, with the rows that DuckDB gives.


    - EXISTS, IN, their negations, comparisons with ANY, SOME and ALL, and scalar subqueries: in the select list, WHERE
    and HAVING, also as an item of an IN list or on its left side.

    - They may be correlated, nested (referring to any enclosing query), a UNION, in extra parentheses, or read the
    outer query's CTEs, and a query may have several.

    - NULLs and empty tables follow SQL's rules. A scalar subquery with no rows is NULL.

    - A scalar subquery with more than one row raises ExecuteError. So does one with more than one column, even if the
    outer table is empty.

    - Don't run a subquery again for outer values it has already seen, and don't modify the Plan while executing it.
  tests:
    from: 4ff8ab3614dca6d6cf6c8c73562886694675e443
    paths:
      - tests/*.py
      - tests/fixtures
  check: python3 -m pytest -q tests -k 'not tpch and not tpcds and not max_nodes and not subquery_memoization'

- name: sqlglot-chained-pivots
  repo: https://github.com/tobymao/sqlglot
  base: d71ec8bb1df91d167df6bbdeb09b5873a192f50a
  setup: sed -i -E 's/^    def test_(\w*tpc(h|ds)\w*|max_nodes)\(/    @unittest.skip("slow")\n&/' tests/test_executor.py
    tests/test_optimizer.py tests/test_parser.py
  requirement: >-
    qualify() goes wrong when a table or CTE has more than one PIVOT or UNPIVOT. With t(id, jan, feb, north, south):


    SELECT * FROM t UNPIVOT(revenue FOR month IN (jan, feb)) UNPIVOT(headcount FOR region IN (north, south))


    should expand to t.id, t.month, t.revenue, t.region and t.headcount, and selecting t.north from it should be an
    error, as that column is gone. With AS u at the end, u.month and u.headcount should resolve. Any mix must work, in
    DuckDB and Snowflake, such as two PIVOTs, or an UNPIVOT of the columns that a PIVOT just made. Only the last
    operator should get an alias, the same one it would get if it stood alone, and the operators should otherwise be
    printed as they are for a single one. annotate_types() should give every resulting column its type, whichever
    operator made it.


    Possibly related: SELECT * FROM x JOIN t UNPIVOT(revenue FOR month IN (jan, feb)) AS u ON x.a = u.id gives nonsense
    for x's columns, where I expect x.a, x.b and then u's.
  tests:
    from: f89e47139368513ef23befbdc846cc94b0bab9cb
    paths:
      - tests/*.py
      - tests/fixtures
  check: python3 -m pytest -q tests -k 'not tpch and not tpcds and not max_nodes'

- name: marked-blockquote-continuation
  repo: https://github.com/markedjs/marked
  base: 0e40783452ef86bae076ad99f25de6c993a7bd1f
  setup: "npm pkg set overrides.marked-repo=npm:marked@12.0.0 && npm pkg delete devDependencies.recheck && sed -i
    '/\"node_modules\\/marked-repo\": {/,/^    },/d' package-lock.json && npm install --ignore-scripts"
  requirement: >-
    A line without ">" gets pulled into a code block inside a blockquote. "> ```\nfoo\n```\n" should be a quote with an
    empty code block, then a paragraph, then another code block, and ">     foo\n    bar\n" should have bar in a code
    block of its own after the quote. CommonMark only lets a paragraph continue lazily, and that must keep working, also
    in nested quotes and in lists inside quotes. I'd like the Block quotes section of the CommonMark and GFM specs to
    pass in full, with nothing else breaking.


    Also, the lexer swallows the blank line after a blockquote or a horizontal rule. It should give a space token there,
    as it does after a paragraph.
  tests:
    from: 7ab818502ed537ab8eed22dc9cf4f7602232aa53
    paths:
      - test
  check: npm run rollup && npm run test:specs && npm run test:unit
