/** An answer other than success, in GitHub's shape. */
export class Refusal extends Error {
  constructor(status, message, { errors, headers } = {}) {
    super(message);
    this.status = status;
    this.headers = headers;
    this.body = { message, errors, status: String(status) };
  }
}

/** A refusal that only a mistake in the client can earn. These are recorded. */
export class Violation extends Refusal {}

export const forbidden = () => new Refusal(403, 'Resource not accessible by integration');
export const invalid = (error) => new Refusal(422, 'Validation Failed', { errors: [error] });

export function found(value) {
  if (!value) throw new Refusal(404, 'Not Found');
  return value;
}
