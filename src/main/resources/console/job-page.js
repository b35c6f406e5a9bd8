// One job: its schedules, buttons, partitions and runs.
import { jobButtons } from './actions.js';
import { get, jobPath } from './api.js';
import { h } from './dom.js';
import { partitionMaps } from './partition-map.js';
import { empty, facts, jobBadges, lastRun, lastSuccess, muted, nextRun, runTable, section } from './parts.js';

const PAGE_SIZE = 20;

export const jobPage = (name, before) => ({
  title: name,
  async load({ jobs }) {
    // The service takes a name in any letter case, and says so itself if there is no such job.
    const job = jobs.find(each => each.job.toLowerCase() === name.toLowerCase());
    const [{ runs }, { partitions }] = await Promise.all([
      // One more than is shown tells whether there is another page.
      get('runs', { job: name, limit: PAGE_SIZE + 1, before }),
      job?.type === 'cube' ? get(`${jobPath(name)}/partitions`) : {},
    ]);
    return { job, runs, partitions };
  },
  draw: ({ canChange }, { job, runs, partitions }) => [
    h('div.title', h('h1', job?.job ?? name), job && [muted(job.type), jobBadges(job), jobButtons(job, canChange)]),
    job && overview(job),
    job?.progress && h('p.banner.progress', { key: 'progress' }, job.progress),
    partitions && section('Partitions', partitionMaps(partitions)),
    section('Runs',
      runs.length ? runTable(runs.slice(0, PAGE_SIZE)) : empty(before ? 'No older runs.' : 'It has not run yet.'),
      pages(name, runs, before)),
  ],
});

function overview(job) {
  const schedules = job.schedules.map(({ cron, historyFlag }) =>
    h('div', h('code', cron), job.takesHistoryFlag && historyFlag != null && muted(` · History_Flag ${historyFlag}`)));
  return facts([
    ['Last run', lastRun(job)],
    ['Last success', lastSuccess(job)],
    ['Next run', nextRun(job)],
    ['Schedules', schedules.length > 0 && schedules],
  ]);
}

function pages(name, runs, before) {
  const newest = `#/${jobPath(name)}`;
  return h('nav.pages', { 'aria-label': 'Pages of runs' },
    before && h('a', { key: 'newest', href: newest }, 'Newest runs'),
    runs.length > PAGE_SIZE && h('a', { key: 'older', href: `${newest}?before=${runs[PAGE_SIZE - 1].run}` }, 'Older runs'));
}
