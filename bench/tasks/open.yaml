# Tasks for `devflow bench`, from public commits. DevFlow is tuned on these.
# The requirements are model-written. They need Node 22, pnpm, Go, GNU sed, and Python with pytest 8, click, duckdb,
# pandas, pytz and python-dateutil installed.
# Set-up leaves out tests that are slow, need Unix sockets or a submodule, read a private field or fail on Node 22.
# It also renames examples that go vet refuses, and installs packages only from npm. Checks skip such tests too.

- name: magic-string-has-changed
  repo: https://github.com/Rich-Harris/magic-string
  base: e324bc4081ae3f753d4a6198c69330ffc1a73277
  setup: pnpm install --frozen-lockfile
  requirement:
    hasChanged() sometimes returns true although toString() gives back exactly the original text. For example,
    on 'abcdefghij', overwrite(2, 6, 'cdef') followed by overwrite(2, 7, 'cdefg') changes nothing, yet it reports a
    change. Please fix it without making it build the whole string.
  tests:
    from: 811de465580f74f33a536b116301c9ea8d39a63c
    paths:
      - test
  check: pnpm test

- name: ws-close-timeout
  repo: https://github.com/websockets/ws
  base: 19984854104e637a21cbc080272ac63d3d60a273
  setup: 'npm install --ignore-scripts && echo ''{ "exit": true, "grep": "drops the Authorization, Cookie and Host
    headers .[234]/4|listening on (IPC|unix socket)", "invert": true, "timeout": 20000 }'' > .mocharc.json && npx
    prettier --write .mocharc.json'
  requirement:
    After close(), a peer that never answers the closing handshake keeps the socket open for 30 seconds, and I
    can't change that. Add a `closeTimeout` option, in milliseconds, to both the client and the server. The default
    stays 30000. Document it.
  tests:
    from: 3f9ffc688f1172cd599e6fbd87a06e20044bd359
    paths:
      - test
  check: npx mocha --timeout 30000 test/*.test.js

- name: ws-blob
  repo: https://github.com/websockets/ws
  base: 0d1b5e6c4acad16a6b1a1904426eb266a5ba2f72
  setup: 'npm install --ignore-scripts && echo ''{ "exit": true, "grep": "drops the Authorization, Cookie and Host
    headers .[234]/4|listening on (IPC|unix socket)|handles a close frame received while compressing", "invert":
    true, "timeout": 20000 }'' > .mocharc.json && npx prettier --write .mocharc.json'
  requirement: >-
    Add support for Blob, on Node versions that have it.


    - send(), ping() and pong() accept a Blob, with or without permessage-deflate. Frames still go out in the order of
    the calls, and a blob that is waiting counts towards bufferedAmount.

    - binaryType can be set to 'blob', and binary messages then arrive as a Blob.

    - If a blob cannot be read, its callback and those of everything queued behind it get the read error. The WebSocket
    then emits 'error' with it (readyState is CLOSING by then) and ends the socket, without a close frame.

    - A WebSocket emits 'error' at most once, and never after 'close'.

    - If the socket is destroyed while a blob is being read, those callbacks get the error "The socket was closed while
    the blob was being read".

    - Export a boolean `hasBlob` with the other internal constants, so that tests can skip on old Node versions.

    - Update the API docs.
  tests:
    from: 59b9629b78aa66bcf9acce20468004cd3751c136
    paths:
      - test
  check: npx mocha --timeout 30000 test/*.test.js

- name: pygments-embedded-offsets
  repo: https://github.com/pygments/pygments
  base: e5e4cf7b61141a2eb9ce321360beaf279a07f223
  setup: printf '[pytest]\ntestpaths = tests\naddopts = --ignore=tests/contrast --ignore=tests/examplefiles
    --ignore=tests/test_basic_api.py --ignore=tests/test_guess.py\n' > pytest.ini
  requirement:
    "My editor plug-in uses get_tokens_unprocessed() to colour Markdown, and everything inside a fenced python
    code block is painted at the top of the file: the indices start again from 0 instead of being positions in the whole
    text. Code blocks in reStructuredText and TiddlyWiki have the same problem. Please fix it."
  tests:
    from: 16b39780f6bab271f754a22265ab8b306dc9ebaf
    paths:
      - tests
  check: python3 -m pytest -q

- name: click-no-such-command
  repo: https://github.com/pallets/click
  base: 19fd4d6e18bc9fce451f92f422696b11169faa57
  requirement: |-
    Suggest close matches for a misspelled subcommand, as we already do for options.

    - Raise a new public exception, `click.NoSuchCommand`, a kind of usage error.
    - With one match the message reads: No such command 'pause'. Did you mean 'push'?
    - With several, sorted: No such command 'decline'. (Did you mean one of: 'declare', 'refine'?)
    - Unknown options get the same wording and quoting: No such option '--cat'. Did you mean '--count'?
  tests:
    from: 831c8f0948af519e45b90801d7430ff25451f972
    paths:
      - tests
  check: PYTHONPATH=src python3 -m pytest -q -k 'not echo_via_pager'

- name: click-private-utilities
  repo: https://github.com/pallets/click
  base: 7df2f82305f20f1611a9668b38d26933b648d807
  requirement: "Several utilities were never meant to be public: LazyFile, KeepOpenFile, make_default_short_help,
    PacifyFlushWrapper and safecall. Give each a leading underscore and use the new names everywhere. Do the same with
    get_binary_stream and get_text_stream, which are left over from Python 2, and stop recommending those two in the
    docs. Every old name must keep working from where it can be imported today until Click 9.0, with a
    DeprecationWarning that names it. Add a changelog entry."
  tests:
    from: 333c28d79cd982990ee98eef61ec20ab1a4f38ba
    paths:
      - tests
  check: PYTHONPATH=src python3 -m pytest -q -k 'not echo_via_pager' && ! grep -rnE '^(class|def)
    (LazyFile|KeepOpenFile|PacifyFlushWrapper|safecall|make_default_short_help)\b' src --include='*.py'

- name: pflag-friendly-errors
  repo: https://github.com/spf13/pflag
  base: 18450ea2f1d4209b15df2915d762da99171ebb67
  requirement: >-
    A bad flag value shows our users Go's internals, like: invalid argument "x" for "--bool" flag: strconv.ParseBool:
    parsing "x": invalid syntax. Replace the part after "flag: " for all the single-value types below, in every width:


    - booleans: must be true or false

    - signed integers: must be an integer

    - unsigned integers: must be a non-negative integer

    - floats: must be a number

    - durations: must be a duration like "30s" or "5m"
  tests:
    from: 00f25b95f69bff9884458b73df1f38d5479f44a1
    paths:
      - "*_test.go"
  check: |-
    cat > widths_test.go <<'END'
    package pflag

    import ("strings"; "testing")

    func TestEveryWidthIsFriendly(t *testing.T) {
      f := NewFlagSet("", ContinueOnError)
      f.Int8("a", 0, ""); f.Int16("b", 0, ""); f.Int32("c", 0, ""); f.Int64("d", 0, ""); f.Float32("e", 0, "")
      f.Uint8("f", 0, ""); f.Uint16("g", 0, ""); f.Uint32("h", 0, ""); f.Uint64("i", 0, "")
      f.VisitAll(func(flag *Flag) {
        if err := f.Set(flag.Name, "x"); err == nil || !strings.Contains(err.Error(), "flag: must be a") { t.Error(flag.Value.Type(), err) }
      })
    }
    END
    go test ./...

- name: goldmark-node-text
  repo: https://github.com/yuin/goldmark
  base: bc993b4f59cfaa8cd8c37215272dbc018e820384
  requirement:
    Node.Text(source) gives wrong results since the last releases. A blockquote, a list item, a definition list
    and a table give an empty string instead of their children's text. A heading ends with a newline that isn't part of
    it, and so does a paragraph. Autolinks and inline raw HTML give nothing, where I expect the URL and the tag. An HTML
    block should give its source lines as they are, with its closing line. Text that runs over several lines should keep
    the newline between them, and only code blocks should always end with a newline, even at the end of the file. The
    rendered HTML must not change.
  tests:
    from: ad1565131ac59a62eca147ca3e56d178fdd28cc2
    paths:
      - "*_test.go"
      - "*_test/*"
  check: go test -skip Performance ./...

- name: magic-string-overlapping-move
  repo: https://github.com/Rich-Harris/magic-string
  base: 0bc98c91226dbca3d5991547614d4f1ab13254e0
  setup: pnpm install --frozen-lockfile
  requirement:
    'My build hangs forever. I narrowed it down to this: on ''abcdef'', move(0, 2, 3), then move(1, 3, 0), and
    toString() never returns. If such a move can''t be done, it should leave the string as it was and throw an error that
    says "an earlier move split that range".'
  tests:
    from: 9a9207cdb81e8d07e103e714c8e34ad5b3f7639c
    paths:
      - test
  check: pnpm test

- name: ws-retained-parts
  repo: https://github.com/websockets/ws
  base: 78eabe2a6677b231bf9c82601bde86ff91639490
  setup: 'npm install --ignore-scripts && echo ''{ "exit": true, "grep": "drops the Authorization, Cookie and Host
    headers .[234]/4|listening on (IPC|unix socket)", "invert": true, "timeout": 20000 }'' > .mocharc.json && npx
    prettier --write .mocharc.json'
  requirement: >-
    A peer can exhaust our memory with a huge number of tiny fragments or TCP chunks while staying under maxPayload. Add
    two limits to the client and the server, handed to the receiver and kept there just as maxPayload is, with 0 meaning
    no limit:


    - `maxFragments`, default 131072: the most fragments that one message may have, compressed or not. The error is "Too
    many message fragments".

    - `maxBufferedChunks`, default 1048576: the most chunks that may wait to be parsed. The error is "Too many buffered
    chunks".

    - Both are RangeErrors with the code WS_ERR_TOO_MANY_BUFFERED_PARTS, and close the connection with 1008.

    - Document the options and the code.
  tests:
    from: 2b2abd458a1b647d0b6033bd62a619c36189839a
    paths:
      - test
  check: npx mocha --timeout 30000 test/*.test.js

- name: ws-event-classes
  repo: https://github.com/websockets/ws
  base: bd7febb685caaa240667cab8091d7af6128a62a9
  setup: 'npm install --ignore-scripts && echo ''{ "exit": true, "grep": "drops the Authorization, Cookie and Host
    headers .[234]/4|listening on (IPC|unix socket)|handles backpressure|cleans event handlers on precreated",
    "invert": true, "timeout": 20000 }'' > .mocharc.json && npx prettier --write .mocharc.json'
  requirement: >-
    Bring the event classes behind addEventListener() into line with the HTML standard.


    - Drop OpenEvent; 'open' listeners get a plain Event.

    - The constructors become Event(type), CloseEvent(type, { code, reason, wasClean }), ErrorEvent(type, { error,
    message }) and MessageEvent(type, { data }). The options are optional, with the standard's defaults (null for error
    and data).

    - All properties, type and target too, are read-only: enumerable, configurable getters on the prototype. target is
    null until the event is dispatched.

    - Their module exports the four classes and EventTarget by name.
  tests:
    from: 21e65004e0a0fc00f45bb428a8ec548f0a561cc0
    paths:
      - test
  check: npx mocha --timeout 30000 test/*.test.js && ! grep -rq OpenEvent lib

- name: pygments-escapeinside-options
  repo: https://github.com/pygments/pygments
  base: 04beeedecfd16a21468a74d2b98d3138cb90c1ac
  setup: printf '[pytest]\ntestpaths = tests\naddopts = --ignore=tests/contrast --ignore=tests/examplefiles
    --ignore=tests/test_basic_api.py --ignore=tests/test_guess.py\n' > pytest.ini
  requirement:
    "`pygmentize -f latex -O stripnl=false` keeps the blank lines at the start and end of my file, but as soon
    as I add `escapeinside=||` they are stripped again. The lexer's other input options, such as tabsize, seem to be
    ignored then too. It also happens when I set up the same escaping from Python, where an option that I pass
    explicitly should still win. Please fix it."
  tests:
    from: 147c5b3b7e61111a88888c4b88a7343ff1ba1418
    paths:
      - tests
  check: python3 -m pytest -q

- name: click-argument-help
  repo: https://github.com/pallets/click
  base: 1a994adbb114d402275a614942e2f838a654e648
  requirement: >-
    Let arguments have help text, as options do: `@click.argument("name", help="...")`.


    - The help page lists them under "Positional arguments:", before "Options:", by the metavar that the usage line
    shows. There is no such section if no argument has help.

    - The text is dedented like an option's, and to_info_dict() has it as "help" (None if there is none).

    - A deprecated argument gets the same label after its help as a deprecated option, or the label alone if it has no
    help.

    - Update the docs and the changelog.
  tests:
    from: c48021040a50c659b74e24ac2b11c9c9c6620a21
    paths:
      - tests
  check: PYTHONPATH=src python3 -m pytest -q -k 'not echo_via_pager'

- name: click-merge-base-classes
  repo: https://github.com/pallets/click
  base: f5e47a6fc29c515c5c23bab297e1454c054844cb
  requirement:
    We have too many command base classes. Merge BaseCommand into Command and MultiCommand into Group, so that
    Command is the base of all commands and Group that of all groups, CommandCollection included. click.BaseCommand and
    click.MultiCommand must keep working until Click 9.0, for subclassing and isinstance checks, with a
    DeprecationWarning. Nothing in our code, examples or docs should use them any more. Add a changelog entry.
  tests:
    from: edcd2dc240f7f97ca5ef5b3c1f43c34234e2fee3
    paths:
      - tests
  check: PYTHONPATH=src python3 -m pytest -q -k 'not echo_via_pager' && PYTHONPATH=src python3 -c "import click, pytest;
    assert click.Command.__bases__ == (object,) and click.Group.__bases__ == (click.Command,) and
    issubclass(click.CommandCollection, click.Group); [pytest.warns(DeprecationWarning, getattr, click, name) for name
    in ('BaseCommand', 'MultiCommand')]"

- name: pflag-slice-value
  repo: https://github.com/spf13/pflag
  base: 972238283c0625cf3e881de7699ba8f2524c340a
  setup: go mod init github.com/spf13/pflag && go mod edit -go=1.12
  requirement: >-
    To change a list flag from code I have to go through Set() and its CSV quoting, and I can't clear it at all. Add a
    public interface `SliceValue`, implemented by the value of every slice and array flag type:


    - Append(string) error adds one element.

    - Replace([]string) error overwrites the whole list.

    - GetSlice() []string returns the elements as strings.
  tests:
    from: 7b22f689a41a1727c42eb02aaa1492d26402c592
    paths:
      - "*_test.go"
  check: printf 'package pflag\nvar _ SliceValue = &intSliceValue{}\n' > ints_test.go && go test -vet=off ./...

- name: goldmark-cjk
  repo: https://github.com/yuin/goldmark
  base: 95efaa1805f7dc43c62dcce1b54b07da96dd879e
  requirement: >-
    Add an extension for Chinese, Japanese and Korean text: `extension.NewCJK(options...)`, and a ready-made
    `extension.CJK` with both options on.


    - `WithEastAsianLineBreaks()`: a soft line break between two East Asian wide characters is dropped, since browsers
    show it as a space. If either side is a western character it stays a newline. html.WithHardWraps() takes precedence.

    - `WithEscapedSpace()`: a backslash followed by a space renders as nothing, so that 太郎は\ **「こんにちわ」**\ と言った gets its
    emphasis without visible spaces.

    - Nothing changes without the options.

    - Describe it in the README.
  tests:
    from: 1dd67d5750898e7ccd6ef9ce9addc5c93a79c45a
    paths:
      - "*_test.go"
      - "*_test/*"
  check: go test -vet=off -skip Performance ./...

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
