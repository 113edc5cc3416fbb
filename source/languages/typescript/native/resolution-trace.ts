/** Reads the places that TypeScript 7 tried out of its trace of module resolution. Paths are absolute. */
import {dirname, join} from 'node:path';
import {ancestorsOf} from '../../../checks/files/disk.js';
import {addNew} from '../../../system/collections.js';

const TRIED = /^(?:File|Directory) '(\/.*)' (?:does not exist|exists)|^Found 'package.json' at '(\/.*)'\.$/;
const CANDIDATE = /^Loading module as file \/ folder, candidate module location '(\/.*)', target/;
const PACKAGE =
	/^=+ Resolving (?:module|type reference directive) '(@[^/']+\/[^/']+|[^./'][^/']*).*?' ?(?:from|, containing file) '(\/.*?)'[.,]/;

export function placesTried(trace: Iterable<string>): Set<string> {
	const places = new Set<string>();
	const packages = new Set<string>();
	for (const line of trace) {
		const [, tried, manifest] = TRIED.exec(line) ?? [];
		const place = tried ?? manifest;
		if (place) places.add(place.replace(/(?<=.)\/$/, ''));
		// The trace passes in silence over the files of a folder that is not there, and over a package that is not.
		const candidate = CANDIDATE.exec(line)?.[1];
		if (candidate) places.add(dirname(candidate));
		const [, name, from] = PACKAGE.exec(line) ?? [];
		if (!name || !from || !addNew(packages, `${name} ${from}`)) continue;
		const types = `@types/${name.replace(/^@(.*)\//, '$1__')}`;
		for (const folder of ancestorsOf(/\.[cm]?[jt]sx?$/.test(from) ? dirname(from) : from)) {
			for (const each of [name, types]) places.add(join(folder, 'node_modules', each));
		}
	}
	return places;
}
