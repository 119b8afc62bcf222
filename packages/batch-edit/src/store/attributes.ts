/** A file's extended attributes, in base64. On Linux its ACL is one of them. */
export type Attributes = Record<string, string>;

type Library = typeof import("@napi-rs/xattr");

/** Those that a file's owner may set. The others, such as security labels, belong to the system. */
const SETTABLE = /^(user\.|system\.posix_acl_access$)/;

let loading: Promise<Library | undefined> | undefined;

/** Other systems keep ACLs apart from attributes, and an installed copy of the CLI may lack the native library. */
function library(): Promise<Library | undefined> {
  if (process.platform !== "linux") return Promise.resolve(undefined);
  loading ??= import("@napi-rs/xattr").catch(() => undefined);
  return loading;
}

/** The attributes that can be given to a copy of the file, and whether they are known to be all that it has. */
export async function readAttributes(file: string): Promise<{ attributes?: Attributes; complete: boolean }> {
  const xattr = await library();
  if (!xattr) return { complete: false };
  try {
    const names = xattr.listAttributesSync(file);
    const settable = names.filter((name) => SETTABLE.test(name));
    const entries = settable.map((name) => [name, xattr.getAttributeSync(file, name)?.toString("base64") ?? ""]);
    return { attributes: Object.fromEntries(entries), complete: settable.length === names.length };
  } catch {
    // The file system has no attributes, or does not show them.
    return { complete: false };
  }
}

/** Gives a new file exactly these attributes. It may have inherited an ACL from its folder. */
export async function writeAttributes(file: string, attributes: Attributes): Promise<void> {
  const xattr = await library();
  if (!xattr) return;
  for (const name of xattr.listAttributesSync(file)) {
    if (SETTABLE.test(name) && !(name in attributes)) xattr.removeAttributeSync(file, name);
  }
  // The ACL goes last, as it may take away the right to set the others.
  for (const [name, value] of Object.entries(attributes).sort().reverse()) {
    xattr.setAttributeSync(file, name, Buffer.from(value, "base64"));
  }
}
