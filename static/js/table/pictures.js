// Aces and courts in an 80 by 96 picture, in the colour of their suit and gold.

const BUST = `
  <rect width="80" height="96" rx="5" opacity=".09"/>
  <circle cx="40" cy="42" r="33" fill="#f0c35a" opacity=".3"/>
  <path d="M6 96c0-19 11-28 34-32 23 4 34 13 34 32z"/>
  <path d="M20 73q4 9 3 23m37-23q-4 9-3 23" fill="none" stroke="#e6b243" stroke-width="3"/>`;

const FACE = `
  <path d="M28 32h24v15c0 8-6 14-12 14s-12-6-12-14z" fill="#fdebd3"/>
  <path d="M32.5 42q2.5 2 5 0m5 0q2.5 2 5 0" fill="none" stroke="#27232b" stroke-width="1.5" stroke-linecap="round"/>`;

/** @type {Record<string, string>} */
export const COURTS = {
  K: `
  ${BUST}
  <path d="M24 32h32l3 26H21z"/>
  ${FACE}
  <path d="M27 46q6 6 13 2 7 4 13-2c2 15-5 24-13 31-8-7-15-16-13-31z" fill="#fff" stroke="currentColor" stroke-width="1.2" stroke-linejoin="round"/>
  <path d="M36 55q4 2.5 8 0" fill="none" stroke="currentColor" stroke-width="1.5" stroke-linecap="round"/>
  <path d="m23 35-4-21 12 9 9-15 9 15 12-9-4 21z" fill="#dfa62c"/>
  <path d="m40 23 3.5 4.5L40 32l-3.5-4.5z"/>`,
  Q: `
  ${BUST}
  <path d="M40 23c-14 0-18 10-18 22 0 8-6 12-4 19 2 5 10 6 22 6s20-1 22-6c2-7-4-11-4-19 0-12-4-22-18-22z"/>
  <path d="M36 58h8v7l7 4q-11 13-22 0l7-4z" fill="#f3d9b8"/>
  ${FACE}
  <path d="M27 42V30h26v12q-10-2-13-8-3 6-13 8z"/>
  <path d="M36.5 53q3.5-2 7 0-3.5 4-7 0z" fill="#c4182c"/>
  <path d="m27 29-4-13 11 6 6-11 6 11 11-6-4 13q-13-4-26 0z" fill="#dfa62c"/>
  <path d="M23 14h0m17-5h0m17 5h0M35 68h0m5 2h0m5-2h0" stroke="#dfa62c" stroke-width="4.5" stroke-linecap="round"/>`,
  J: `
  ${BUST}
  <path d="M25 32h30c0 10 5 14 4 19s-7 5-19 5-18 0-19-5 4-9 4-19z" fill="#dfa62c"/>
  <path d="m26 65 9-6h10l9 6-6 10-8-7-8 7z" fill="#fff" stroke="currentColor" stroke-width="1.2" stroke-linejoin="round"/>
  ${FACE}
  <path d="M36 52q4 3.5 8 0" fill="none" stroke="#27232b" stroke-width="1.5" stroke-linecap="round"/>
  <path d="M46 27c0-13 9-20 23-20-2 12-10 19-23 20z" fill="#dfa62c"/>
  <path d="M25 37c-9-3-8-13 6-17 12-3 26 1 27 8l-3 6z"/>`,
};

export const ACE = `<g fill="none" stroke="#dfa62c">
  <circle cx="40" cy="46" r="33"/>
  <circle cx="40" cy="46" r="37" stroke-width="2" stroke-dasharray="0 4.843" stroke-linecap="round"/></g>`;
