// Picks the page for the address, and keeps it fresh.
import { ApiError, get, now } from './api.js';
import { notify } from './dialog.js';
import { h, patch } from './dom.js';
import { dateTime, timeOfDay, useZone } from './format.js';
import { jobPage } from './job-page.js';
import { jobsPage } from './jobs-page.js';
import { explain } from './parts.js';
import { runPage } from './run-page.js';
import { askForToken, takeTokenFromAddress, token } from './token.js';

const REFRESH_MS = 2000;
// Whoever pressed a button is watching for its effect, so the next few refreshes come sooner.
const EAGER_MS = 400;
const EAGER_REFRESHES = 8;
const [main, trail, clock, problems] = ['page', 'trail', 'clock', 'problems'].map(id => document.getElementById(id));

let page; // What the address asks for
let shown; // {page, service, data, at} of the last refresh that worked
let timer;
let turn = 0;
let eager = 0;
let askedForToken = false;

function route() {
  const [path, query] = location.hash.slice(1).split('?');
  const [, kind, name] = path.split('/');
  if (kind === 'runs' && /^\d+$/.test(name)) return { path, ...runPage(name) };
  try {
    if (kind === 'jobs' && name) return { path, ...jobPage(decodeURIComponent(name), new URLSearchParams(query).get('before')) };
  } catch {
    // A mangled address leads to the first page.
  }
  return { path: '/', ...jobsPage() };
}

function navigate() {
  takeTokenFromAddress();
  const previous = page;
  page = route();
  document.title = `${page.title} · Cubekeeper`;
  // Paging through a job's runs stays where it is. Another page must not show this one's buttons while it loads.
  if (page.path !== previous?.path) {
    shown = null;
    notify();
    patch(trail);
    main.replaceChildren(h('p.muted.loading', 'Loading…'));
    if (previous) main.focus();
    scrollTo(0, 0);
  }
  refresh();
}

async function refresh() {
  clearTimeout(timer);
  const mine = ++turn;
  try {
    const service = await get('jobs');
    const data = await page.load(service);
    // A slow answer must not overwrite a newer one.
    if (mine !== turn) return;
    shown = { page, service, data, at: now() };
    draw();
    report(null);
  } catch (error) {
    if (mine !== turn) return;
    if (!(error instanceof ApiError)) reportError(error);
    report(error);
  }
  timer = setTimeout(() => document.hidden || refresh(), eager-- > 0 ? EAGER_MS : REFRESH_MS);
}

function draw() {
  const { page, service, data, at } = shown;
  const zone = useZone(service.zone);
  patch(clock, `Updated ${timeOfDay(at)} · times in ${zone}`);
  patch(trail, h('a', { href: '#/' }, 'Jobs'), page.above?.(data),
    page.path !== '/' && h('span', { 'aria-current': 'page' }, page.title));
  patch(main, page.draw(service, data));
}

function report(error) {
  const settings = shown?.service.settingsProblem;
  main.classList.toggle('stale', Boolean(error));
  if (!shown) patch(main);
  patch(problems,
    error && h('p.banner.failed', { key: 'error' }, explain(error),
      shown && h('span.next', `This page is from ${dateTime(shown.at)}, and may be out of date. Trying again.`),
      error.status === 401 && h('button', { onclick: signIn }, 'Enter the token')),
    settings && h('p.banner.warning', { key: 'settings' },
      h('strong', 'The settings file has a mistake, so the old settings are still in force.'), h('span.next', settings)));
  if (error?.status === 401 && !askedForToken) signIn();
}

/** Opens by itself once for each attempt, not on every refresh. */
async function signIn() {
  askedForToken = true;
  if (!(await askForToken(token() !== null))) return;
  askedForToken = false;
  refresh();
}

addEventListener('hashchange', navigate);
addEventListener('changed', () => {
  eager = EAGER_REFRESHES;
  if (shown) draw();
  refresh();
});
document.addEventListener('visibilitychange', () => document.hidden || refresh());
navigate();
