/** Tells tests from the code that they test, by the usual layouts and by what the command runs. */
import {join, resolve} from 'node:path';
import type {BisectRequest} from '../model/bisect.js';
import {hasTestName, isAmongTests} from '../model/test-paths.js';
import {commandWords} from '../system/command-words.js';
import {asFields} from '../system/fields.js';
import {readJsonFile} from '../system/json-file.js';
import {insideProject} from '../system/real-path.js';

const SCRIPT = /\.([cm]?[jt]sx?|py|sh|bash|rb|php|pl)$/;

export interface TestFiles {
	/** A test, or something that only tests use. */
	isTest(path: string): boolean;
	/** The latter. */
	isSupport(path: string): boolean;
}

/** The scripts that the command names, itself or through the package's scripts that it names. */
function scriptsRunBy({root, folder, words}: BisectRequest): Set<string | undefined> {
	const cwd = join(root, folder);
	const named = [...words, ...words.flatMap(commandWords)];
	const scripts = asFields(readJsonFile(join(cwd, 'package.json'))?.scripts);
	const lines = named.map(word => scripts[word]).filter(line => typeof line === 'string');
	const files = [...named, ...lines.flatMap(commandWords)].filter(word => SCRIPT.test(word));
	return new Set(files.map(file => insideProject(root, resolve(cwd, file))));
}

export function testFilesOf(request: BisectRequest): TestFiles {
	const scripts = scriptsRunBy(request);
	const holdsTests = (path: string) => hasTestName(path) || scripts.has(path);
	return {
		isTest: path => holdsTests(path) || isAmongTests(path),
		isSupport: path => !holdsTests(path) && isAmongTests(path),
	};
}
