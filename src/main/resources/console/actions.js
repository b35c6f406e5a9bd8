// The buttons that change something.
import { jobPath, post } from './api.js';
import { ask, notify } from './dialog.js';
import { h } from './dom.js';
import { explain, runLink } from './parts.js';

const HISTORY_FLAGS = [
  { flag: 2, label: 'Process all', does: "updates the cube's dimensions and processes every partition, changed or not" },
  { flag: 3, label: 'Rebuild', does: 'deletes the monthly, yearly and undated partitions and builds them anew' },
];
const REPLAYABLE = ['failed', 'cancelled', 'interrupted'];
const REMEDIES = [
  {
    code: 'OUTCOME_UNKNOWN', label: 'Replay and repeat it', query: { 'if-unknown': 'repeat' },
    warning: 'The work that was cut off runs again. If it had committed, it is then done twice.',
  },
  {
    code: 'OUTCOME_UNKNOWN', label: 'Replay and skip it', query: { 'if-unknown': 'skip' },
    warning: 'The work that was cut off counts as done. If it had not committed, it is then missing.',
  },
  {
    code: 'SHRINK', label: 'Replay and allow shrinking', query: { 'allow-shrink': true },
    warning: 'The rows that the source no longer has will be gone. Make sure that it is not in the middle of a reload.',
  },
];

// Requests under way, so that a double click sends one.
const pending = new Set();
const changed = () => dispatchEvent(new Event('changed'));

export function jobButtons(job, canChange) {
  if (!canChange) return readOnly();
  const path = jobPath(job.job);
  const running = job.state === 'running';
  const start = (label, flag, more) => button(label, {
    path: `${path}/run`, query: { 'history-flag': flag }, off: running,
    done: ({ body }) => notify('Started ', runLink(body.run, `run #${body.run}`), '.'), ...more,
  });
  return h('div.buttons',
    start('Run', job.takesHistoryFlag ? 1 : null, { look: 'primary' }),
    job.takesHistoryFlag && HISTORY_FLAGS.map(({ flag, label, does }) => start(`${label} (History_Flag ${flag})`, flag, {
      confirm: {
        title: `Run ${job.job} with History_Flag ${flag}?`, agree: label,
        text: `A cube job then ${does}. On a large cube that takes long.`,
      },
    })),
    button('Plan', { path: `${path}/plan`, done: ({ body }) => showPlan(job.job, body) }),
    button(job.paused ? 'Resume' : 'Pause', { key: 'pause', path: `${path}/${job.paused ? 'resume' : 'pause'}` }),
    running && cancel(path, job.job));
}

export function runButtons(run, canChange) {
  const path = `runs/${run.run}`;
  if (run.status !== 'running' && !REPLAYABLE.includes(run.status)) return null;
  if (!canChange) return readOnly();
  if (run.status === 'running') return h('div.buttons', cancel(path, `run #${run.run}`));
  const replay = { path: `${path}/replay`, done: showReplay };
  return h('div.buttons',
    button('Replay', { ...replay, look: 'primary' }),
    REMEDIES.filter(({ code }) => code === run.errorCode).map(({ label, query, warning }) =>
      button(label, { ...replay, query, confirm: { title: `${label}?`, text: warning, agree: label } })));
}

function cancel(path, what) {
  return button('Cancel', {
    path: `${path}/cancel`, look: 'danger',
    confirm: { title: `Cancel ${what}?`, text: 'Its running work is stopped. A replay does what is left.', agree: 'Cancel the run' },
  });
}

function readOnly() {
  return h('p.muted', 'Read-only: set ', h('code', 'console.token'), ' in the settings to run, cancel or replay from here.');
}

function button(label, { key = label, path, query, look, off = false, confirm, done }) {
  const id = `${path} ${label}`;
  const busy = pending.has(id);
  async function press() {
    if (off || pending.has(id)) return;
    if (confirm && !(await ask({ ...confirm, body: h('p', confirm.text), danger: true }))) return;
    pending.add(id);
    notify();
    changed();
    try {
      const reply = await post(path, query);
      if (reply) done?.(reply);
    } catch (error) {
      ask({ title: `${label} did not work`, body: h('p.error', explain(error)) });
    } finally {
      pending.delete(id);
      changed();
    }
  }
  // Not `disabled`, which would take the keyboard's focus away.
  return h('button', { key, class: look, 'aria-disabled': (off || busy) && 'true', onclick: press }, label, busy && '…');
}

function showReplay({ status, body }) {
  if (status === 202) location.hash = `#/runs/${body.run}`;
  else notify('Nothing is left to do: ', runLink(body.run, `run #${body.run}`), ' has done the work.');
}

function showPlan(job, { summary, details, warnings }) {
  ask({
    title: `Plan for ${job}`,
    body: [
      h('p', summary),
      details.length > 0 && h('pre', { tabindex: 0 }, details.join('\n')),
      warnings.map(warning => h('p.banner.warning', h('strong', 'Warning: '), warning)),
    ],
  });
}
