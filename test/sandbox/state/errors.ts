/** An answer of GitHub's that is not a success. */
export class ApiError extends Error {
  readonly status: number;
  readonly details: object;
  readonly headers: Record<string, string>;

  constructor(status: number, message: string, details = {}, headers = {}) {
    super(message);
    this.status = status;
    this.details = details;
    this.headers = headers;
  }
}

export const invalid = (resource: string, problem: { field?: string; code?: string; message?: string }) =>
  new ApiError(422, "Validation Failed", { errors: [{ resource, code: "custom", ...problem }] });

export function found<T>(value: T | undefined | null | false, message = "Not Found"): T {
  if (!value) throw new ApiError(404, message);
  return value;
}

export function requireFields(body: object, ...fields: string[]) {
  const missing = fields.find((field) => body[field] === undefined || body[field] === null);
  if (missing) throw new ApiError(422, `Invalid request.\n\n"${missing}" wasn't supplied.`);
}

export function requireOneOf(value: string, allowed: string[]) {
  if (allowed.includes(value)) return;
  throw new ApiError(422, `Invalid request.\n\n${value} is not a member of ${JSON.stringify(allowed)}.`);
}
