const KEEP_DOWNLOAD_MS = 120_000; // A browser may ask before it saves.

/** Puts a blob among the browser's downloads. */
export function saveFile(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_DOWNLOAD_MS);
}
