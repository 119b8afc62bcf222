/** Aborts at the first Ctrl-C or request to end. `once` leaves a second one to end the process at once. */
export function stopSignal(onStop: () => void): AbortSignal {
  const stop = new AbortController();
  stop.signal.addEventListener("abort", onStop);
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, () => stop.abort());
  return stop.signal;
}
