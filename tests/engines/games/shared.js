// What the games in this folder share. Each defines play(), which reports what its engine drew and played.

/** Runs the manual's lines with `given` in scope, and returns the variables named in `wanted`. */
function runManual(code, given, wanted) {
  const AsyncFunction = (async () => {}).constructor;
  return AsyncFunction(...Object.keys(given), `${code}\nreturn { ${wanted} };`)(...Object.values(given));
}

/** What is shown in each of `span` milliseconds. */
function watch(span, shown, passOneMillisecond) {
  return Array.from({ length: span }, (_, now) => {
    const frame = shown();
    passOneMillisecond(now);
    return frame;
  });
}

function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}
