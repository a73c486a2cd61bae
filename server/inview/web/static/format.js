// Numbers and times as the page shows them.

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

export const whole = (number) => Math.round(number).toLocaleString("en");
export const compact = (number) => COMPACT.format(number);
export const percent = (share) => `${Math.round(100 * share)}%`;
/** Rounded down, so that only all of something reads 100%. */
export const finePercent = (share) => `${Math.floor(1000 * share + 1e-6) / 10}%`;
export const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;

export const duration = (ms) =>
  ms >= 1000 ? `${Number((ms / 1000).toFixed(1))} s` : `${Number(ms.toFixed(ms < 10 ? 1 : 0))} ms`;

export function moment(seconds) {
  const date = new Date(seconds * 1000);
  return date.toDateString() === new Date().toDateString() ? date.toLocaleTimeString() : date.toLocaleString();
}
