# Starts one of our scripts, which stand between go or cargo and the tests.
script=$1
shift
# Rust's documentation tests give no report.
[ "$script" = libtest ] && [ ! -e "$1.d" ] && exec "$@"
# Reading these would double Node's start-up. The script hands them on.
if [ -n "$NODE_EXTRA_CA_CERTS" ]; then
  export DEVFLOW_CERTIFICATES="$NODE_EXTRA_CA_CERTS"
  unset NODE_EXTRA_CA_CERTS
fi
exec "${0%/*}/own-node" "${0%/*}/node/$script.cjs" "$@"
