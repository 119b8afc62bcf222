interface DevflowErrorOptions extends ErrorOptions {
  /** The caller's input is at fault, so the same call will fail again. The CLI exits with 2. */
  badInput?: boolean;
}

/** A failure with a stable code and a message written for the person or model that must act on it. */
export class DevflowError extends Error {
  override readonly name = "DevflowError";
  readonly code: string;
  readonly badInput: boolean;

  constructor(code: string, message: string, options: DevflowErrorOptions = {}) {
    super(message, options);
    this.code = code;
    this.badInput = options.badInput ?? false;
  }
}

export function inputError(code: string, message: string, cause?: unknown): DevflowError {
  return new DevflowError(code, message, { badInput: true, cause });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or DevFlow error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === "string" ? code : undefined;
}
