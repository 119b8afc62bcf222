# Tasks for `devflow bench`, from public commits. DevFlow is tuned on these.
# The requirements are model-written. They need Node 22, pnpm, Go, and Python with pytest 8 and click installed.
# Set-up leaves out tests that are slow, need Unix sockets, read a private field or fail on Node 22.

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
