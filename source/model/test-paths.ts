/** Tells tests from the code that they test, by the usual layouts. */
import {nameOf} from '../system/paths.js';

/** Such as a.test.ts, a_test.go, test_a.py, tests.py, a_spec.rb and ATest.java. */
const TEST_NAME = /[._-](test|spec|cy|e2e)\.\w+$|^tests?([._-].*)?\.\w+$|[a-z\d](Tests?|Spec|IT)\.\w+$/;
/** Where tests keep their helpers, fixtures and snapshots. */
const TEST_SUPPORT =
	/(^|\/)(tests?|specs?|e2e|testdata|fixtures|__(tests|snapshots|mocks|fixtures)__)\/|(^|\/)conftest\.py$|\.snap$/i;

export const hasTestName = (path: string): boolean => TEST_NAME.test(nameOf(path));
export const isAmongTests = (path: string): boolean => TEST_SUPPORT.test(path);
/** A test, or something that only tests use. */
export const isTestPath = (path: string): boolean =>
	hasTestName(path) || isAmongTests(path) || /[._-]tests\.\w+$/.test(path);
