# Sourced before a check. Runners are reached through the environment, so the project's own command runs unchanged,
# whatever scripts and wrappers stand between it and them. Reports go to $DEVFLOW_REPORTS, outside the tree.
devflow=${BASH_SOURCE[0]%/*}
export DEVFLOW_REPORTS="$devflow/out"
unset DEVFLOW_IN_TESTS

export NODE_OPTIONS="${NODE_OPTIONS:+$NODE_OPTIONS }--require \"$devflow/node/preload.cjs\""
export PYTHONPATH="$devflow/python${PYTHONPATH:+:$PYTHONPATH}"
export RUBYLIB="${RUBYLIB:+$RUBYLIB:}$devflow/ruby" RUBYOPT="${RUBYOPT:+$RUBYOPT }-rdevflow_report"
export PHP_INI_SCAN_DIR="$PHP_INI_SCAN_DIR:$devflow/php" DEVFLOW_PHP="$devflow/php/prepend.php"
export VSTestLogger=trx VSTestResultsDirectory="$DEVFLOW_REPORTS"

for program in "$devflow"/bin/*; do
  command -v "${program##*/}" >/dev/null && PATH="$program:$PATH"
done

# Maven and Gradle write JUnit XML into their build folders, and cannot be told another place.
devflow_take_reports() {
  local file count=0
  git -C "$devflow_root" ls-files -oz -- ':(glob)**/target/*-reports/TEST-*.xml' ':(glob)**/build/test-results/*/TEST-*.xml' |
    while IFS= read -rd '' file; do mv "$devflow_root/$file" "$1/build-$((count += 1)).xml"; done
}
if [ -e "$devflow/jvm" ]; then
  devflow_root=$PWD
  devflow_take_reports "$devflow/jvm"
  trap 'devflow_take_reports "$DEVFLOW_REPORTS"' EXIT
fi
