import {execFileSync} from 'node:child_process';
import {expect} from 'vitest';
import {BUILT_IN} from '../../source/languages/registry.js';
import {compareOverChanges} from './agreement.js';
import {testProject} from './project.js';
import {writeConfig} from './user-config.js';

export const LIMIT = {timeout: 600_000};
const seed = Number(process.env.SIDELIGHT_SEED ?? 1);
/** The seed also decides whether the project is opened at its top or at a subfolder. */
export const OPENED = seed % 2 === 1 ? 'app' : '';

/** A repository in which only this server runs, or these. `repositories` are folders in it that are repositories too. */
export function repositoryFor(server, files, repositories = []) {
	const project = testProject(files, 'my shop é');
	writeConfig(project, {
		disabledServers: BUILT_IN.map(({name}) => name).filter(name => ![server].flat().includes(name)),
	});
	for (const folder of [...repositories, '']) execFileSync('git', ['init', '-q'], {cwd: project.path(folder)});
	return project;
}

/** Every change alters the tool's answer, and sidelight may call itself incomplete only where the tool refuses. */
export async function expectAgreement(project, scenario) {
	const {differences, incomplete, withoutEffect} = await compareOverChanges(project, {...scenario, seed});
	expect({differences, withoutEffect, incomplete: incomplete.filter(({isRefused}) => !isRefused)}).toEqual({
		differences: [],
		withoutEffect: [],
		incomplete: [],
	});
}
