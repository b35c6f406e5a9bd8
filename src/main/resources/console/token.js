// The token, kept for as long as this tab lives.
import { ask } from './dialog.js';
import { h } from './dom.js';

const KEY = 'cubekeeper.token';
// fetch() throws on anything else in a header, which would look like a service that is down.
const SENDABLE = '[ -~]+';

export const token = () => sessionStorage.getItem(KEY);

export const forgetToken = () => sessionStorage.removeItem(KEY);

/** Takes `#token=...` out of the address bar and the history. */
export function takeTokenFromAddress() {
  const given = location.hash.match(/^#token=(.*)$/)?.[1];
  if (given === undefined) return;
  history.replaceState(null, '', '#/');
  try {
    const text = decodeURIComponent(given);
    if (new RegExp(`^${SENDABLE}$`).test(text)) sessionStorage.setItem(KEY, text);
  } catch {
    // A mangled link: the dialog asks when the token is needed.
  }
}

/** Resolves to whether one was given. */
export async function askForToken(refused) {
  const input = h('input', {
    type: 'password', required: true, autocomplete: 'off', pattern: SENDABLE, title: 'ASCII characters only',
  });
  const agreed = await ask({
    title: 'Token needed',
    body: [
      refused && h('p.bad', 'The service did not accept that token.'),
      h('label', 'The value of ', h('code', 'console.token'), ' in the settings', input),
      h('p.muted', 'It is kept until you close this tab.'),
    ],
    agree: 'Use token',
  });
  if (agreed) sessionStorage.setItem(KEY, input.value.trim());
  return agreed;
}
