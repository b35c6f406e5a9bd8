// Times and numbers as text. Times are in the service's zone, whatever the browser's is.
import { now } from './api.js';

const FIELDS = {
  year: 'numeric', month: '2-digit', day: '2-digit', hour: '2-digit', minute: '2-digit', second: '2-digit',
  hourCycle: 'h23',
};
let calendar = new Intl.DateTimeFormat('en-US', { ...FIELDS, timeZone: 'UTC' });

/** Returns the zone in use: Java knows some that a browser does not, and those fall back to UTC. */
export function useZone(zone) {
  try {
    calendar = new Intl.DateTimeFormat('en-US', { ...FIELDS, timeZone: zone });
    return zone;
  } catch {
    calendar = new Intl.DateTimeFormat('en-US', { ...FIELDS, timeZone: 'UTC' });
    return 'UTC';
  }
}

export function dateTime(instant) {
  const part = Object.fromEntries(calendar.formatToParts(new Date(instant)).map(({ type, value }) => [type, value]));
  return `${part.year}-${part.month}-${part.day} ${part.hour}:${part.minute}:${part.second}`;
}

export const timeOfDay = instant => dateTime(instant).slice(-8);

export function relative(instant) {
  const ahead = Date.parse(instant) - now();
  const minutes = Math.floor(Math.abs(ahead) / 60_000);
  if (minutes < 1) return ahead > 0 ? 'within a minute' : 'just now';
  const hours = Math.floor(minutes / 60);
  const amount = hours < 1 ? `${minutes} min` : hours < 48 ? `${hours} h` : `${Math.floor(hours / 24)} days`;
  return ahead > 0 ? `in ${amount}` : `${amount} ago`;
}

export function duration(ms) {
  if (ms < 1000) return `${Math.round(Math.max(ms, 0))} ms`;
  if (ms < 60_000) return `${Math.floor(ms / 100) / 10} s`;
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** The end of a run or step in milliseconds: now while it runs, and null if it died without one. */
export function endOf({ status, endedAt }) {
  if (endedAt) return Date.parse(endedAt);
  return status === 'running' ? now() : null;
}

export function took(work) {
  const end = endOf(work);
  return end === null ? '–' : duration(end - Date.parse(work.startedAt));
}

const whole = new Intl.NumberFormat('en-US');
const short = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

export const count = number => (number == null ? '' : whole.format(number));

export const shortCount = number => (number < 1_000_000 ? count(number) : short.format(number));

export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
