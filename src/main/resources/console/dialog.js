// Modal dialogs and the notice at the foot of the page. Both live outside what a refresh redraws.
import { h, patch } from './dom.js';

/** Resolves to whether the reader agreed. Without `agree` there is only a button to close it. */
export function ask({ title, body, agree, danger = false }) {
  const dialog = h('dialog', { 'aria-label': title },
    h('form', { method: 'dialog' },
      h('h2', title),
      body,
      h('div.buttons',
        h('button', { type: 'button', onclick: () => dialog.close() }, agree ? 'Back' : 'Close'),
        agree && h('button', { class: danger ? 'danger' : 'primary', value: 'agreed' }, agree))));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise(resolve => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === 'agreed');
    };
  });
}

/** Replaces the notice. Without content it takes it away. */
export function notify(...content) {
  patch(document.getElementById('notice'), content.length > 0 && h('div.toast',
    h('span', content),
    h('button', { onclick: () => notify() }, 'Dismiss')));
}
