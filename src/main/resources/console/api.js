// Calls to the service's JSON API.
import { askForToken, forgetToken, token } from './token.js';

const READ_TIMEOUT_MS = 10_000;
// The Date header is cut to seconds and arrives late, so a small difference means nothing.
const CLOCK_TOLERANCE_MS = 5_000;
let skew = 0;

/** The status is 0 when no answer came. */
export class ApiError extends Error {
  constructor(status, { code, message, next }) {
    super(message);
    Object.assign(this, { status, code, next });
  }
}

/** The service's time, so that a wrong clock here does not bend ages and durations. */
export const now = () => Date.now() + skew;

export const jobPath = name => `jobs/${encodeURIComponent(name)}`;

export async function get(path, query) {
  return (await send('GET', path, query, AbortSignal.timeout(READ_TIMEOUT_MS))).body;
}

/** Resolves to {status, body}, or to null if the reader would not give a token. A plan may take minutes. */
export async function post(path, query) {
  for (;;) {
    try {
      return await send('POST', path, query);
    } catch (error) {
      if (error.status !== 401) throw error;
      const refused = token() !== null;
      forgetToken();
      if (!(await askForToken(refused))) return null;
    }
  }
}

async function send(method, path, query = {}, signal = null) {
  const search = Object.entries(query)
    .filter(([, value]) => value != null)
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
    .join('&');
  const headers = token() ? { Authorization: `Bearer ${token()}` } : {};
  let response, text;
  try {
    response = await fetch(`api/${path}${search && '?'}${search}`, { method, headers, signal, cache: 'no-store' });
    text = await response.text();
  } catch {
    throw new ApiError(0, {
      message: 'The service cannot be reached.',
      next: method === 'POST' ? 'It may have got the request. Look at the runs before you try again.' : null,
    });
  }
  const difference = Date.parse(response.headers.get('Date')) - Date.now();
  skew = Math.abs(difference) > CLOCK_TOLERANCE_MS ? difference : 0;
  const body = parse(text);
  if (response.ok && body) return { status: response.status, body };
  throw new ApiError(response.status, body?.error ?? { message: `HTTP ${response.status}, and not from the API.` });
}

/** A proxy in between answers with pages of its own. */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
