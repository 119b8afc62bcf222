# Go starts each test program of a held check through this.
devflow=${0%/*} waits=0
until [ -s "$devflow/released" ]; do
  if [ $((waits += 1)) -lt 200 ]; then sleep 0.02; else sleep 0.2; fi
done
titles=$(sed '1d; s,/.*,,' "$devflow/late" | paste -sd '|' -)
exec "$@" ${titles:+"-test.run=^($titles)\$"}
