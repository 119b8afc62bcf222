#!/bin/sh
# Stands first on PATH under a program's name, and starts the real one.
name=${0##*/} own=${0%/*} devflow=${0%/bin/*}
# A version manager's shim looks the program up again, and must not find this one.
rest=:$PATH:
while case $rest in *:"$own":*) true ;; *) false ;; esac; do rest=${rest%%:"$own":*}:${rest#*:"$own":}; done
rest=${rest#:}
PATH=${rest%:}
[ -n "$DEVFLOW_IN_TESTS" ] && exec "$name" "$@"

case $name in
# A script that sets one of these variables has dropped the reporter.
node)
  case $NODE_OPTIONS in *"$devflow"*) ;; *) export NODE_OPTIONS="$NODE_OPTIONS --require \"$devflow/node/preload.cjs\"" ;; esac
  ;;
python | python3 | pytest | uv | poetry)
  case $PYTHONPATH in *"$devflow"*) ;; *) export PYTHONPATH="$devflow/python${PYTHONPATH:+:$PYTHONPATH}" ;; esac
  ;;
go)
  [ "$1" = test ] && DEVFLOW_IN_TESTS=1 exec /bin/sh "$devflow/own-node.sh" go-test "$@"
  ;;
cargo)
  if [ "$1" = test ]; then
    shift
    case " $* " in *" --no-fail-fast "* | *" --no-run "*) ;; *) set -- --no-fail-fast "$@" ;; esac
    # Documentation tests give no report, and each is compiled by itself.
    if [ -e "$devflow/reported-only" ]; then
      case " $* " in *" --doc "* | *" --lib "* | *" --bin"* | *" --test"* | *" --example"* | *" --bench"* | *" --all-targets "*) ;; *) set -- $(cat "$devflow/reported-only") "$@" ;; esac
    fi
    # Cargo refuses two runners that both match by cfg.
    grep -qs runner .cargo/config.toml .cargo/config ||
      set -- --config "target.'cfg(all())'.runner=[\"/bin/sh\",\"$devflow/own-node.sh\",\"libtest\"]" "$@"
    DEVFLOW_IN_TESTS=1 exec cargo test "$@"
  fi
  ;;
ctest)
  if ctest --help | grep -q -e --output-junit; then
    for word; do
      shift
      [ "$word" = --stop-on-failure ] || set -- "$@" "$word"
    done
    DEVFLOW_IN_TESTS=1 exec ctest "$@" --output-junit "$devflow/out/ctest-$$.xml"
  fi
  ;;
esac
exec "$name" "$@"
