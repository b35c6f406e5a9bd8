// A run's steps as bars over the time that it took.
import { h } from './dom.js';
import { count, duration, endOf, timeOfDay, took } from './format.js';
import { badge, muted, table } from './parts.js';

export function timeline(run) {
  const spans = run.steps.map(step => ({ step, start: Date.parse(step.startedAt), end: endOf(step) }));
  const first = spans.reduce((least, { start }) => Math.min(least, start), Date.parse(run.startedAt));
  const last = spans.reduce((most, { start, end }) => Math.max(most, end ?? start), endOf(run) ?? first);
  const percent = ms => `${(100 * Math.max(ms, 0) / Math.max(last - first, 1)).toFixed(2)}%`;
  const axis = h('div.axis', h('span', timeOfDay(first)), h('span', `+${duration(last - first)}`));
  const around = [];
  return table('timeline', ['Step', 'Status', 'Rows', 'Took', axis], spans.map(({ step, start, end }) => {
    // A step lies within those that began before it and had not ended.
    const until = step.endedAt ? end : Infinity;
    while (around.length && (around.at(-1) <= start || around.at(-1) < until)) around.pop();
    const depth = around.push(until) - 1;
    return h('tr', { key: step.number },
      h('th', { scope: 'row' }, h('div', { style: { marginLeft: `${Math.min(depth, 6)}rem` } },
        step.step, step.parameters && [' ', muted(step.parameters)],
        step.message && h('span.next', { class: step.status === 'failed' ? 'bad' : 'muted' }, step.message))),
      h('td', badge(step.status)),
      h('td.number', count(step.rows)),
      h('td.number', took(step)),
      h('td.track', h('div', h('span.bar', {
        class: step.status, role: 'img', title: `Started at ${timeOfDay(start)}, ${duration(start - first)} into the run`,
        style: { left: percent(start - first), width: percent((end ?? last) - start) },
      }))));
  }));
}
