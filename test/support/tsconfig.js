const compilerOptions = {strict: true, noEmit: true, target: 'es2022', module: 'preserve', types: []};

/** Without the DOM's types, which would be most of a compiler's work on a test's few lines. */
export const TSCONFIG = JSON.stringify({compilerOptions: {...compilerOptions, lib: ['es2022']}});

/** For the benchmarks, which measure what a usual project costs. */
export const TSCONFIG_WITH_DOM = JSON.stringify({compilerOptions});
