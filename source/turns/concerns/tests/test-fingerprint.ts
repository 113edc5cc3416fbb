import type {TestCase} from '../../../languages/syntax/tests/tests.js';

/** Changes with the test's body and with its tables of cases. */
export const fingerprintOf = ({body, tables}: TestCase): string => `${body} ${tables}`;
