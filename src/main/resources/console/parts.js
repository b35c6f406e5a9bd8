// Small pieces that several pages show.
import { jobPath } from './api.js';
import { h } from './dom.js';
import { dateTime, relative, took } from './format.js';

// Each status has a shape and a word, so that colour is never the only sign.
const MARKS = {
  succeeded: '✓', failed: '✕', running: '▸', cancelled: '■', refused: '⊘', interrupted: '!',
  idle: '○', paused: 'II', overdue: '!',
};

export const badge = status =>
  h('span.badge', { class: status }, h('i', { 'aria-hidden': 'true' }, MARKS[status]), status);

export const jobBadges = job => [
  badge(job.state), job.paused && job.state !== 'paused' && badge('paused'), job.overdue && badge('overdue'),
];

export const jobLink = name => h('a', { href: `#/${jobPath(name)}` }, name);

export const runLink = (id, text = `#${id}`) => h('a', { href: `#/runs/${id}` }, text);

export const muted = (...content) => h('span.muted', content);

export const when = instant => h('span.when', h('time', { datetime: instant }, dateTime(instant)), ' ',
  muted(relative(instant)));

export const firstLine = text => text?.split('\n')[0];

export const lastRun = ({ lastRun: run }) =>
  run ? [h('span.when', badge(run.status), ' ', runLink(run.run)), ' ', when(run.startedAt)] : muted('never');

export const lastSuccess = ({ lastSuccess: run }) => (run ? when(run.endedAt ?? run.startedAt) : muted('never'));

export function nextRun(job) {
  if (job.paused) return muted('not while paused');
  return job.nextFiring ? when(job.nextFiring) : muted(job.schedules.length ? 'none to come' : 'no schedule');
}

/** Pairs of a name and a value. Those without a value are left out. */
export const facts = pairs => h('dl.facts.card', pairs
  .filter(([, value]) => value)
  .map(([name, value]) => h('div', { key: name }, h('dt', name), h('dd', value))));

export const section = (title, ...content) => h('section', { key: title }, h('h2', title), content);

export const empty = text => h('p.card.empty', text);

const NUMBERS = new Set(['Took', 'Rows', 'Times read']);

export const table = (kind, headings, rows) => h('div.card.scroll', h('table', { class: kind },
  h('thead', h('tr', headings.map(text => h('th', { scope: 'col', class: NUMBERS.has(text) && 'number' }, text)))),
  h('tbody', rows)));

export function runTable(runs, { withJob = false } = {}) {
  const headings = ['Run', ...(withJob ? ['Job'] : []), 'Status', 'Started', 'Took', 'Started by', 'Result'];
  return table('runs', headings, runs.map(run => h('tr', { key: run.run },
    h('th', { scope: 'row' }, runLink(run.run)),
    withJob && h('td.name', jobLink(run.job)),
    h('td', badge(run.status)),
    h('td', dateTime(run.startedAt)),
    h('td.number', took(run)),
    h('td', run.startedBy, run.parent != null && [' ', runLink(run.parent)],
      run.replayOf != null && [run.startedBy && ', ', 'replay of ', runLink(run.replayOf)]),
    h('td.rest', { title: run.message }, run.errorCode && [h('code.bad', run.errorCode), ' '], firstLine(run.message)))));
}

export const explain = error => [
  h('strong', error.message), error.code && [' ', h('code', error.code)], error.next && h('span.next', error.next),
];
