# Tasks for `devflow bench`, from public commits. DevFlow is never tuned on these.
# The requirements are model-written. They need Node 22, pnpm, Go, GNU sed, and Python with pytest 8, setuptools,
# PyYAML, pytz and simplejson installed.
# Set-up narrows `npm test` to the tests that need no build, writes the package metadata that some tests look up, and
# leaves out tests that fail with the HTML parser of recent Python releases.

- name: mathjs-map-slices
  repo: https://github.com/josdejong/mathjs
  base: 1a85b8796ab7e9d4363e565361d6058937cc9a56
  setup: npm ci --ignore-scripts && npm pkg set scripts.test='npm run test:src'
  requirement: >-
    The matrix function `apply` can't be used in expressions, because its name clashes with JavaScript's own apply.
    Rename it to `mapSlices` throughout: the function, its transform, the functions that depend on it, the TypeScript
    types and the docs. Error messages should use the new name.


    mapSlices([[1, 2], [3, 4]], 2, sum) should then work in the expression parser, with one-based dimensions, and have a
    help entry. Keep math.apply working as a deprecated synonym, so that existing code doesn't break.
  tests:
    from: 127ea626fcc32249c29193080a9e30620e6587a0
    paths:
      - test/unit-tests
  check: npx mocha test/unit-tests

- name: mathjs-divide-by-percentage
  repo: https://github.com/josdejong/mathjs
  base: 4e88b3bb0a6755d8dbee5664e8bbc2e0cb5706eb
  setup: npm ci --ignore-scripts && npm pkg set scripts.test='npm run test:src'
  requirement: math.evaluate('100/50%') gives 0.02, but a hundred divided by fifty percent is 200. Likewise I expect 400
    from '100/50%*2', and 2 from '10/200%%3', where the second % is the modulus. Please fix it without changing what
    '100+3%' or a modulus such as '50%(13)' gives. A doubled percent sign, as in '17%%' or '17%%*5', makes no sense and
    should be the syntax error "Unexpected operator %".
  tests:
    from: 5a27c11445bceb354229116ff83caf4632d1d493
    paths:
      - test/unit-tests
  check: npx mocha test/unit-tests

- name: liquidjs-catch-all-errors
  repo: https://github.com/harttle/liquidjs
  base: 612da52275bcb8add92cfc4ba1e10cd6076e7e71
  setup: 'npm ci --ignore-scripts && npm pkg set scripts.test=''jest src test/integration'' && sed -i "s/preset:
    ''ts-jest'',/transform: { ''[.]ts$'': [''ts-jest'', { isolatedModules: true }] },/" jest.config.js'
  requirement: >-
    Our template editor can only show one mistake at a time, as Liquid stops at the first. Add a `catchAllErrors`
    option, off by default, that carries on and reports them together.


    - It covers parsing and rendering. If parsing fails, nothing is rendered.

    - What is thrown is one error named LiquidErrors, whose `errors` holds the individual errors in order, each with its
    usual name and message.

    - Its own message gives the count and the position of the first: "3 errors found, line:1, col:3", or "1 error found,
    line:1, col:18".

    - With or without the option, an undefined variable under strictVariables should reach me as the
    UndefinedVariableError it is ("undefined variable: a, line:1, col:3"), not wrapped in a RenderError.
  tests:
    from: 3b5627b04072b1d6703ef5ba782a3a0f26fd2a60
    paths:
      - test
      - "*.spec.ts"
  check: npx tsc --noEmit -p . && npx jest src test/integration

- name: postcss-positions-without-offsets
  repo: https://github.com/postcss/postcss
  base: 77420d62919b4d53921a113bbc939ad5e5b49fe6
  setup: pnpm install --frozen-lockfile --ignore-scripts && npm pkg set scripts.test='npm run unit'
  requirement: Since we upgraded, our lint warnings underline the wrong place in files parsed with a custom syntax.
    Passing { word } or { index, endIndex } to node.warn() or node.error() gives a range that is not the one I asked
    for, while the same rule is right on plain CSS. The only difference I can see is that this syntax's nodes have just
    a line and a column in source.start and source.end. Please make it work again, also after other nodes have been
    removed from the tree.
  tests:
    from: 345063010bf5a9724589a9ee420bd511ec2b12bf
    paths:
      - test
  check: npm run unit

- name: jwt-decoded-signatures
  repo: https://github.com/golang-jwt/jwt
  base: c6ec5a22b4df47488745c7a902671dafd8edfe90
  requirement: >-
    Before v5 ships, take base64 out of the signing methods and get rid of the global decoding switches.


    - SigningMethod's Sign returns the raw signature as []byte, and Verify takes it as []byte, for every algorithm. The
    none method signs with an empty, non-nil slice.

    - Token.Signature holds the decoded bytes. A signature that cannot be decoded makes the token malformed.

    - DecodePaddingAllowed and DecodeStrict are replaced by the parser options WithPaddingAllowed() and
    WithStrictDecoding().

    - DecodeSegment becomes a method of Parser that honours those options, and EncodeSegment a method of Token. The
    package-level functions go.

    - The tokens we produce and accept stay the same.
  tests:
    from: b357385d3ee5c53c16db81addf9c6c8059c4cf15
    paths:
      - "*_test.go"
  check: go test ./...

- name: go-yaml-omitzero
  repo: https://github.com/goccy/go-yaml
  base: 500180b7b72264c5442e1d5e32269f73f89eb28c
  requirement: >-
    Please support the `omitzero` struct tag, which encoding/json has had since Go 1.24, and an OmitZero() encode option
    that applies it to every field. It leaves out zero values but keeps an empty slice or map that isn't nil. Structs
    are judged as our omitempty tag judges them: by IsZero() if they have it, otherwise by their exported fields alone.


    With that in place, the OmitEmpty() option should mean what omitempty means in encoding/json, so it no longer drops
    a field that is a struct. The omitempty tag must keep behaving as it does today.
  tests:
    from: c430438700dc5bcac447fc0a6a88e6e756ba7f52
    paths:
      - "*_test.go"
  check: go test ./...

- name: markdown-braces-in-attributes
  repo: https://github.com/Python-Markdown/markdown
  base: 9edba85fc14f034b7109534220702bf60178ff15
  setup: python3 -c 'import setuptools; setuptools.setup()' -q egg_info && echo '!Markdown.egg-info' >> .gitignore &&
    printf '[pytest]\npython_classes =\n' > pytest.ini && sed -i -E 's/def
    test_(raw_missing_close_bracket|raw_unclosed_tag_in_code_span|unclosed_comment_)/def skip_\1/'
    tests/test_syntax/blocks/test_html_blocks.py
  requirement: 'With attr_list, # Heading {data-test="{}"} comes out with the whole attribute list as part of the
    heading''s text, where I expect <h1 data-test="{}">Heading</h1>. Single quotes don''t help, and a fenced code block
    that opens with ``` { data-test="{}" } isn''t recognised as one at all. I need this to put JSON in data attributes.
    Please fix it. Text with a stray brace outside quotes, or with a quote that is never closed, should render just as
    it does now.'
  tests:
    from: 3d8afc6f89e169522f44c1bbec15f66dc359eccb
    paths:
      - tests
  check: sed -i -E 's/def test_(raw_missing_close_bracket|raw_unclosed_tag_in_code_span|unclosed_comment_)/def skip_\1/'
    tests/test_syntax/blocks/test_html_blocks.py && python3 -m unittest discover tests

- name: marshmallow-timestamps
  repo: https://github.com/marshmallow-code/marshmallow
  base: e00aa4d627a8b554bb748af995ee29332e822171
  requirement: >-
    An API that we talk to sends times as POSIX timestamps. Add the formats "timestamp" (seconds) and "timestamp_ms"
    (milliseconds) to the DateTime fields.


    - Loading takes an int, a float or a numeric string, and gives a naive datetime in UTC, whatever the machine's time
    zone. AwareDateTime therefore needs its default_timezone, as for any other naive input.

    - Zero, negative numbers and anything that isn't a number fail with the usual "Not a valid datetime."

    - Dumping gives a number. A naive datetime is taken to be in UTC.

    - Add it to the changelog.
  tests:
    from: 78393d80d4e1b896a3c45f124ad8d29b0ab4b97f
    paths:
      - tests
  check: PYTHONPATH=src python3 -m pytest -q
