/** `make(page)`, made once for each page. */
export function perPage(make) {
  const made = new WeakMap();
  return (page) => made.get(page) ?? made.set(page, make(page)).get(page);
}
