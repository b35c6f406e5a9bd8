// One run: how it ended, the command that failed, its jobs and its steps.
import { runButtons } from './actions.js';
import { get } from './api.js';
import { h } from './dom.js';
import { dateTime, took } from './format.js';
import { badge, empty, facts, jobLink, runLink, runTable, section, when } from './parts.js';
import { timeline } from './timeline.js';

export const runPage = id => ({
  title: `Run #${id}`,
  load: () => get(`runs/${id}`),
  above: run => jobLink(run.job),
  draw({ jobs, canChange }, run) {
    const progress = run.status === 'running' && jobs.find(job => job.job === run.job)?.progress;
    return [
      h('div.title', h('h1', `Run #${run.run}`), badge(run.status), runButtons(run, canChange)),
      overview(run),
      progress && h('p.banner.progress', { key: 'progress' }, progress),
      (run.message || run.errorCode) && outcome(run),
      run.command && section('The command that failed', h('pre.card.command', { tabindex: 0 }, run.command)),
      run.jobs.length > 0 && section('Jobs', runTable(run.jobs, { withJob: true })),
      section('Steps', run.steps.length ? timeline(run) : empty('No steps.')),
    ];
  },
});

function overview(run) {
  return facts([
    ['Job', jobLink(run.job)],
    ['Started', when(run.startedAt)],
    ['Ended', run.endedAt && dateTime(run.endedAt)],
    ['Took', took(run)],
    ['Started by', run.startedBy],
    ['Options', run.options && h('code', run.options)],
    ['Part of', run.parent != null && runLink(run.parent)],
    ['Replay of', run.replayOf != null && runLink(run.replayOf)],
  ]);
}

function outcome(run) {
  const [cause, ...rest] = (run.message ?? '').split('\n');
  return h('div.banner.outcome', { key: 'outcome', class: run.status },
    run.errorCode && h('code.next', run.errorCode),
    h('strong', cause),
    rest.length > 0 && h('span.next', rest.join('\n')));
}
