/** How often a randomised test repeats: a few times on every run, and the full count under `npm run test:soak`. */
export const rounds = (usual, full) => (process.env.SIDELIGHT_SOAK === '1' ? full : usual);
