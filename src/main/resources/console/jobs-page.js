// The first page: every job, and whether it is well.
import { h } from './dom.js';
import { counted } from './format.js';
import { empty, firstLine, jobBadges, jobLink, lastRun, lastSuccess, muted, nextRun, table } from './parts.js';

const wentWrong = job => ['failed', 'cancelled', 'interrupted'].includes(job.lastRun?.status);

export const jobsPage = () => ({
  title: 'Jobs',
  load: async () => null,
  draw: ({ jobs }) => [
    h('div.title', h('h1', 'Jobs'), muted(summary(jobs))),
    jobs.length
      ? table('jobs', ['Job', 'State', 'Last run', 'Last success', 'Next run', 'Progress or error'], jobs.map(row))
      : empty('The settings have no jobs.'),
  ],
});

function summary(jobs) {
  const tally = (test, text) => jobs.some(test) && `${jobs.filter(test).length} ${text}`;
  return [
    counted(jobs.length, 'job'),
    tally(job => job.state === 'running', 'running'),
    tally(job => job.paused, 'paused'),
    tally(job => job.overdue || wentWrong(job), 'to look at'),
  ].filter(Boolean).join(' · ');
}

function row(job) {
  const note = job.progress ?? (wentWrong(job) ? firstLine(job.lastRun.message) : null);
  return h('tr', { key: job.job },
    h('th.name', { scope: 'row' }, jobLink(job.job), muted(job.type)),
    h('td.stack', jobBadges(job)),
    h('td', lastRun(job)),
    h('td', lastSuccess(job)),
    h('td', nextRun(job)),
    h('td.rest', { title: note }, note));
}
