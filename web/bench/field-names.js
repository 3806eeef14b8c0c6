const OF_A_REQUEST = /^The (?:[a-z ]+|command `[\w-]+`): (`.*)/s;
const KEY = /`(?:\w+\.)*([a-z_]+)(?:\.\d+)?`/g;

/** A refused request names each field by its key. This puts in the page's own word for it, from `names`. */
export function withFieldNames(refusal, names) {
  const faults = OF_A_REQUEST.exec(refusal)?.[1];
  const named = faults?.replace(KEY, (code, key) => (Object.hasOwn(names, key) ? `“${names[key]}”` : code));
  return named === faults ? refusal : named;
}
