# Tasks for `devflow bench`, from public commits. DevFlow is never tuned on these.
# The requirements are model-written. They need Node 22, pnpm, Go, and Python with pytest 8 and click installed.
# Set-up leaves out tests that are slow, need Unix sockets, read a private field or fail on Node 22.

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
